import sys


def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


def endless(n):
    return endless(n + 1) + 1


def depth(n):
    return depth(n - 1) + 1 if n else 0


class Loop:
    @property
    def value(self):
        return self.value


print(sys.getrecursionlimit())
attempt(endless, 0)
print(depth(900))
misuse(lambda: Loop().value)
sys.setrecursionlimit(5000)
print(depth(4000))
sys.setrecursionlimit(60)
misuse(depth, 100)
misuse(sys.setrecursionlimit, 0)
