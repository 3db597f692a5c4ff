from . import UNIT
print("loading", __name__)
_private = "private"


def area(side=UNIT):
    return side * side * UNIT
