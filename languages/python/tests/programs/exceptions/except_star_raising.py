def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


def mixed():
    return ExceptionGroup("g", [KeyError(1), ValueError(2), OSError(3)])


def reraise():
    try:
        raise mixed()
    except* KeyError:
        raise
    except* ValueError:
        pass


def raise_new():
    try:
        raise mixed()
    except* KeyError:
        raise TypeError("new")
    except* TypeError:
        print("never")


def from_bare():
    try:
        raise KeyError(1)
    except* KeyError:
        raise TypeError("alone")


def catch_group():
    try:
        raise mixed()
    except* ExceptionGroup:
        pass


for action in (reraise, raise_new, from_bare):
    try:
        action()
    except Exception as error:
        print(repr(error), repr(error.__context__))
misuse(catch_group)
