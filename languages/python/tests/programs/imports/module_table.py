import sys


def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


Module = type(sys)
made = sys.modules["made"] = Module("made", "Built by hand.")
exec("value = 1\ndef read(): return value", vars(made))
from made import read
made.value = 2
print(read(), made.__doc__, read.__module__, made)


class Stand:
    answer = 42


sys.modules["stand"] = Stand()
from stand import answer
print(answer)
sys.modules["blocked"] = None
misuse(__import__, "blocked")
attempt(lambda: made.missing)
