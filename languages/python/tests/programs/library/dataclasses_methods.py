import copy
from dataclasses import KW_ONLY, InitVar, asdict, astuple, dataclass, field, fields, replace
from typing import ClassVar


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


@dataclass
class Item:
    made: ClassVar[int] = 0
    name: str
    price: float = 1.5
    tags: list[str] = field(default_factory=list, compare=False)
    total: float = field(init=False, repr=False, metadata={"unit": "coin"})
    count: InitVar[int] = 1

    def __post_init__(self, count):
        self.total = self.price * count


item = Item("pen", count=4)
print(item, item.total, item == Item("pen", 1.5, ["x"], 4), item == Item("ink"), item == 1)
print([each.name for each in fields(item)], fields(Item)[3].metadata["unit"], Item.price)
print(Item.__match_args__, Item.__doc__)
print(replace(item, price=2), copy.replace(item, name="ink"))
attempt(Item)
attempt(lambda: hash(item))
attempt(lambda: replace(item, total=1))
item.tags.append(item)
print(item)


@dataclass(order=True, frozen=True)
class Point:
    x: int
    y: int = 0


print(sorted([Point(2), Point(1, 5), Point(1)]), {Point(1): "a"}[Point(1, 0)], Point(1) >= Point(1))
attempt(lambda: setattr(Point(1), "x", 2))
attempt(lambda: delattr(Point(1), "x"))
attempt(lambda: Point(1) < (1, 0))
match Point(3, 4):
    case Point(x, y=4):
        print("matched", x)


@dataclass
class Shape:
    points: list
    _: KW_ONLY
    names: dict = field(default_factory=dict)


@dataclass
class Filled(Shape):
    color: str = "red"


shape = Filled([Point(1, 2)], "blue", names={"a": (Point(0),)})
print(shape, asdict(shape), astuple(shape), asdict(shape, dict_factory=list), sep="\n")
attempt(lambda: Shape([], {}))
