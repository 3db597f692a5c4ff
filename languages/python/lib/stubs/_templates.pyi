from languages.python.lib._templates import *
