from languages.python.lib._typevars import *
