import sys

builtins = sys.modules["builtins"]
original = builtins.__import__


def logging(name, globals=None, locals=None, fromlist=(), level=0):
    if level or name.startswith("shapes"):
        print("import", repr(name), fromlist, level)
    return original(name, globals, locals, fromlist, level)


builtins.__import__ = logging
import shapes.square
from shapes.square import UNIT, area
builtins.__import__ = original
import shapes.solid
print(area(3), UNIT)
try:
    exec("import shapes", {"__builtins__": {}})
except ImportError as error:
    print(type(error).__name__)
