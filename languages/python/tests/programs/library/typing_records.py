# ruff: noqa: UP014
from typing import NamedTuple, NotRequired, ReadOnly, Required, TypedDict, is_typeddict


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Point(NamedTuple):
    """A place."""

    x: int
    y: int = 0

    def norm(self):
        return abs(self.x) + abs(self.y)

    def __add__(self, other):
        return Point(self.x + other.x, self.y + other.y)


point = Point(1) + Point(2, -4)
print(point, point.norm(), point._replace(y=1), point._asdict(), point == (3, -4))
print(Point._fields, Point._field_defaults, Point.__annotations__, Point.__doc__, Point.__bases__)
attempt(Point)
Span = NamedTuple("Span", [("start", int), ("end", int)])
print(Span(1, 2), Span, Span.__annotations__)


class Tagged[T](NamedTuple):
    value: T


print(Tagged[int], Tagged[int](1), Tagged(2).value, Tagged.__annotations__)

try:

    class Bad(NamedTuple):
        a: int = 1
        b: int
except TypeError as error:
    print(error)


class Movie(TypedDict):
    title: ReadOnly[str]
    year: NotRequired[int]


class Rated(Movie, total=False):
    stars: int
    critic: Required[str]


print(Rated(title="Up", critic="me"), type(Movie(title="")), Rated.__annotations__)
print(sorted(Rated.__required_keys__), sorted(Rated.__optional_keys__), Rated.__readonly_keys__)
print(Rated.__total__, is_typeddict(Rated), is_typeddict(dict), Rated.__bases__)
print(TypedDict("Loose", {"a-b": int}, total=False).__optional_keys__)
attempt(lambda: isinstance({}, Movie))
