import sys


def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


import loose.counter
from loose.counter import bump, count
print(bump(), bump(), count, loose.counter.count)
loose.counter.count = 10
print(bump(), getattr(loose, "__file__", None))
attempt(__import__, "counter")
sys.path.insert(0, list(loose.__path__)[0])
import counter
print(counter is loose.counter, counter.bump(), counter.__name__)
del sys.path[0]
import counter as again
print(again is counter)
