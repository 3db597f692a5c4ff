from languages.python.lib._generics import *
