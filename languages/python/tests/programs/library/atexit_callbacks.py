import atexit
import sys


def dropped() -> None:
    print("dropped")


@atexit.register
def last() -> None:
    print("last", repr(sys.last_exc))
    atexit.register(dropped)


atexit.register(dropped)
atexit.register(print, 1, 2, sep="-")
atexit.unregister(dropped)
raise ValueError("the end")
