from enum import CONFORM, EJECT, KEEP, NAMED_FLAGS, Flag, IntFlag, auto, verify


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Access(Flag):
    READ = auto()
    WRITE = auto()
    RUN = auto()
    EDIT = READ | WRITE


both = Access.READ | Access.RUN
print(Access, list(Access), both, repr(both), both.name, both.value, len(both), list(both))
print(Access.READ | Access.WRITE, ~both, both & Access.EDIT, both ^ both, bool(Access(0)))
print(Access.READ in both, Access.EDIT in both, both is Access(5), Access(-1), 7 in Access)
attempt(lambda: Access(8))
attempt(lambda: Access.READ | 1)
attempt(lambda: 1 in both)


class Bits(IntFlag):
    R = 4
    W = 2
    X = 1


print([Bits.R | 1, 2 | Bits.X, Bits(12), Bits(8), ~Bits.R, Bits.R + 1, Bits(0)], Bits(6))
for boundary in CONFORM, EJECT, KEEP:
    print(repr(Flag("Some", "A B", boundary=boundary)(7)))
attempt(lambda: verify(NAMED_FLAGS)(Flag("Gap", {"A": 1, "B": 3})))
