import copy
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields, is_dataclass, make_dataclass


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


@dataclass(slots=True)
class Base:
    x: int = 1

    def describe(self):
        return "base"


@dataclass(slots=True)
class Child(Base):
    y: int = field(default=2, init=False)

    def describe(self):
        return super().describe() + " child"


print(Child(), Child.__slots__, Child().describe(), hasattr(Child(), "__dict__"))


@dataclass(frozen=True, slots=True)
class Key:
    self: str


print(copy.deepcopy(Key("a")), hash(Key("a")) == hash(("a",)))
attempt(lambda: setattr(Key("a"), "self", 1))


class Sized(ABC):
    @abstractmethod
    def __lt__(self, other): ...


@dataclass(order=True, unsafe_hash=True, repr=False, kw_only=True)
class Size(Sized):
    n: int


print(Size(n=1) < Size(n=2), len({Size(n=1), Size(n=1)}), Size.__match_args__)
Made = make_dataclass("Made", ["a", ("b", int), ("c", int, field(default=3))], frozen=True)
print(Made(1, 2), Made, is_dataclass(Made), is_dataclass(Made(1, 2)), is_dataclass(int))
attempt(lambda: make_dataclass("Bad", [("a", int, 1), "b"]))
attempt(lambda: make_dataclass("Bad", [("a", list, [])]))
attempt(lambda: make_dataclass("Bad", ["a", "a"]))
attempt(lambda: make_dataclass("Bad", [], bases=(Made,)))
attempt(lambda: make_dataclass("Bad", [], order=True, eq=False))
attempt(lambda: field(default=1, default_factory=list))
attempt(lambda: fields(1))
