from languages.python.lib._forward import *
