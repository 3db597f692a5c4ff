from languages.python.lib._dates import *
