def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


print(
    (5).__add__(2),
    (5).__rsub__(2),
    (5).__rfloordiv__(17),
    (5).__rpow__(2),
    (5).__pow__(2, 7),
)
print((5).__add__(2.0), (5).__eq__(5.0), (5).__lt__("a"), (5).__mul__("a"))
print((5).__rdivmod__(-7), (5).__rlshift__(1), (5).__rtruediv__(1), (5).__rmod__(-1))
print(
    (5).__neg__(), (5).__invert__(), True.__index__(), (5).__float__(), (0).__bool__()
)
print(int.__repr__(True), int.__and__(True, True), bool.__and__(True, True))
attempt(lambda: 1 + "a")
attempt(lambda: 1 - None)
attempt(lambda: 1 < "a")
attempt(lambda: 1 @ 2)
attempt(lambda: (5).length)
attempt(lambda: len(5))
misuse(lambda: int.__add__("a", 1))
misuse(lambda: (5).__add__())
