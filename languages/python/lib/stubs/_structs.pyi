from languages.python.lib._structs import *
