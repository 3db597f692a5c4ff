# ruff: noqa: PIE796
import copy
from enum import Enum, IntEnum, StrEnum, auto, unique


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Color(Enum):
    RED = 1
    GREEN = auto()
    BLUE = auto()
    CRIMSON = 1

    def lower(self):
        return self.name.lower()


print(Color, Color.RED, repr(Color.CRIMSON), Color.BLUE.value, f"{Color.RED:>12}")
print(list(Color), list(reversed(Color)), len(Color), list(Color.__members__))
print(Color(2), Color["BLUE"], Color(Color.RED), Color.GREEN.lower(), Color.RED == 1)
print(Color.RED in Color, 3 in Color, 4 in Color, {Color.RED: "r"}[Color(1)])
print(copy.deepcopy([Color.RED])[0] is Color.RED, dir(Color.RED))
attempt(lambda: Color(9))
attempt(lambda: Color["PINK"])
attempt(lambda: Color.PINK)
attempt(lambda: setattr(Color, "RED", 2))
attempt(lambda: setattr(Color.RED, "value", 2))
attempt(lambda: Color.RED < Color.BLUE)
attempt(lambda: unique(Color))

match Color(2):
    case Color.RED:
        print("red")
    case Color.GREEN:
        print("green")


class Level(IntEnum):
    LOW = 1
    HIGH = 5


class Mode(StrEnum):
    READ = auto()
    WRITE = "w"


class Old(str, Enum):
    A = "a"


print(Level.HIGH, repr(Level.HIGH), Level.HIGH + 1, f"{Level.LOW:03}", sorted(Level, reverse=True))
print(Mode.READ, repr(Mode.WRITE), Mode.READ.upper(), Mode("w") == "w", "abc"[Level.LOW])
print(Old.A, f"{Old.A}", repr(Old.A), Old.A == "a", type(Old.A.value))
print(list(Enum("Pet", "CAT, DOG", start=5)), list(IntEnum("Size", {"S": 1, "L": 3})))
print(Enum("Pet", [("CAT", "c")]).__module__, list(StrEnum("Side", ["LEFT"])))
