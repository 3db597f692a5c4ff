import sys


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Box:
    shared = 1

    def __init__(self):
        self.own = 2


class Listed:
    def __dir__(self):
        return ("b", "a")


def scope(a, b=2):
    c = a + b
    locals()["c"] = 0
    return c, sorted(locals().items()), dir(), vars() == locals()


box = Box()
vars(box)["extra"] = 3
globals()["made"] = 4
print(scope(1), vars(box), box.extra, eval("made"), locals() is globals(), __name__)
print(
    [name for name in dir(box) if not name.startswith("_")],
    dir(Listed()),
    vars(Box)["shared"],
)
print("append" in dir([]), "upper" in dir(str), __import__("sys") is sys.modules["sys"])
attempt(lambda: vars(1))
attempt(lambda: __import__("no_such_module"))
