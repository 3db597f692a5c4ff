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


def throw(value, cause=None):
    raise value from cause


def catch(kind):
    try:
        raise KeyError(1)
    except kind:
        return "caught"


class Odd(Exception):
    def __new__(cls):
        return 5


attempt(throw, "text")
attempt(throw, int)
misuse(throw, KeyError, 1)
misuse(throw, Odd)
attempt(catch, int)
misuse(catch, [KeyError])
misuse(catch, (KeyError, None))
try:
    print("the clause is not evaluated")
except undefined:
    pass
for name in ("__cause__", "__context__", "__traceback__"):
    misuse(setattr, KeyError(), name, 1)
