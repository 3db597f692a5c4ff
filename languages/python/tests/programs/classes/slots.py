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


class Point:
    __slots__ = ("x", "y", "__hidden")
    constant = 1

    def hide(self):
        self.__hidden = 3


p = Point()
attempt(lambda: p.x)
p.x = 1
p.hide()
print(p.x, p._Point__hidden, hasattr(p, "__dict__"), Point.x)
attempt(setattr, p, "z", 1)
attempt(setattr, p, "constant", 2)
Point.y.__set__(p, 7)
print(Point.y.__get__(p))
del p.x
misuse(delattr, p, "x")
misuse(vars, p)
misuse(Point.x.__get__, 5)
