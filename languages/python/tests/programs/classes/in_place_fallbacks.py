def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Declines:
    def __iadd__(self, other):
        return NotImplemented

    def __add__(self, other):
        return "add" if other == 1 else NotImplemented


class Right:
    def __radd__(self, other):
        return "radd"


class Forgets:
    def __iadd__(self, other):
        pass


def add(left, right):
    left += right
    return left


attempt(add, Declines(), 1)
attempt(add, Declines(), Right())
attempt(add, Declines(), 2)
attempt(add, Forgets(), 1)
attempt(add, None, 1)
attempt(add, "text", Right())
holder = ([1],)
try:
    holder[0] += [2]
except TypeError as error:
    print(error, holder)
