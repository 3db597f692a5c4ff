from languages.python.lib._date_parser import *
