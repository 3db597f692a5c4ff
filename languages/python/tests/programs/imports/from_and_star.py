import sys


def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


def star(module):
    names = {}
    exec(f"from {module} import *", names)
    return sorted(name for name in names if name != "__builtins__")


print(star("shapes"))
print(star("shapes.square"))
from shapes import (
    solid,
    unlisted as renamed,
)
from shapes.square import *
from shapes.square import _private
print(solid.__name__, renamed, area(4), UNIT, _private)
sys.modules["shapes"].__all__.append("absent")
misuse(star, "shapes")
