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


class Outer:
    "About Outer."
    x = 1

    class Inner:
        print(__module__, __qualname__)


class Child(Outer):
    pass


view = Outer.__dict__
Outer.y = 2
print([key for key in view if key[0] != "_"], "x" in vars(Child), view["y"])


def store():
    view["z"] = 3


attempt(store)
print(Outer.__doc__, Child.__doc__, Outer.Inner)
Outer.__name__, Outer.__qualname__, Outer.__module__ = "Short", "Long.Name", "place"
print(Outer)
attempt(lambda: Outer().missing)
misuse(setattr, Outer, "__name__", 1)
misuse(setattr, Outer, "__mro__", ())
