import copy
from collections import namedtuple


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


Point = namedtuple("Point", "x, y z", defaults=[0])
p = Point(1, y=2)
print(p, p.x, p[1], p == (1, 2, 0), p._asdict(), p._replace(z=5), Point._make("abc"))
print(Point, Point.__doc__, Point._fields, Point._field_defaults, Point.y.__doc__)
print(copy.deepcopy(Point([], 1)), copy.replace(p, x=9))
print(namedtuple("Odd", ["a", "def", "a", "_b"], rename=True)._fields)
print(namedtuple("One", "a")(1), namedtuple("Empty", "")(), namedtuple("M", "a", module="m"))
match p:
    case Point(x, y):
        print(x, y)


class Vector(Point):
    __slots__ = ()

    def __abs__(self):
        return self.x + self.y


print(Vector(3, 4), abs(Vector(3, 4)._replace(x=1)))
attempt(lambda: Point(1))
attempt(lambda: Point._make([1]))
attempt(lambda: p._replace(w=1))
attempt(lambda: setattr(p, "x", 1))
for fields in "a a", "_a", "if", ["a-b"]:
    attempt(lambda fields=fields: namedtuple("Bad", fields))
