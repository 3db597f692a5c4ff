from languages.python.lib._functools import *
