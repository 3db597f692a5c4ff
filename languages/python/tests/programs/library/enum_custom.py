import enum
from dataclasses import dataclass
from enum import Enum, auto, member, nonmember


class Planet(Enum):
    EARTH = (6, 2)
    MARS = (1, 4)

    def __init__(self, mass, radius):
        self.mass = mass
        self.radius = radius

    @property
    def density(self):
        return self.mass / self.radius


print(Planet.EARTH.density, repr(Planet((1, 4))), Planet(6, 2))


class Labelled(int, Enum):
    def __new__(cls, value, label):
        made = int.__new__(cls, value)
        made._value_ = value
        made.label = label
        return made

    def __init_subclass__(cls):
        print("members", list(cls))


class Status(Labelled):
    OK = 200, "fine"
    GONE = 410, "gone"


print(Status(410).label, Status.OK + 1, Status.OK)


class Word(Enum):
    @staticmethod
    def _generate_next_value_(name, start, count, last_values):
        return f"{name}{count}"

    _ignore_ = "scratch"
    scratch = 0
    UP = auto()
    name = auto()
    LIST = [1]
    LIMIT = nonmember(3)
    CALL = member(len)

    @classmethod
    def _missing_(cls, value):
        return cls.__members__.get(value.upper())

    @enum.property
    def loud(self):
        return self.name + "!"


print(list(Word), Word.LIMIT, Word("up").loud, Word([1]), Word.name.name, hasattr(Word, "scratch"))
Word.UP._add_alias_("HIGH")
Word.UP._add_value_alias_("^")
print(Word.HIGH, Word("^"))


@dataclass
class Size:
    legs: int
    tail: bool = True


class Animal(Size, Enum):
    DOG = 4
    BIRD = 2, False


print(list(Animal), Animal.BIRD.legs, Animal.DOG.value)

try:

    class More(Planet):
        PLUTO = (0, 1)
except TypeError as error:
    print(error)
