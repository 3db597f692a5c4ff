from copy import copy
from functools import Placeholder, cmp_to_key, partial, partialmethod, reduce, total_ordering, wraps


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def show(*args, **kwargs):
    return args, kwargs


first = partial(show, 1, a=1)
second = partial(first, 2, b=2)
print(first(3, a=4), second(), second.func is show, second.args, second.keywords, copy(second)(0))
print(partial(show, Placeholder, 2)(1, 3), partial(partial(show, Placeholder, 2), 1).args)
print(partial(int, "11", base=2), partial(max, 1)(5))
attempt(lambda: partial(1))
attempt(lambda: partial(show, Placeholder))
attempt(partial(show, Placeholder, 1))


class Lamp:
    def set(self, state, level=1):
        return state, level

    on = partialmethod(set, True)
    dim = partialmethod(on, level=0.5)
    kind = partialmethod(classmethod(lambda cls, suffix: cls.__name__ + suffix), "!")


print(Lamp().on(), Lamp().dim(), Lamp.on(Lamp(), 3), Lamp.kind())
print(reduce(lambda a, b: a * b, range(1, 6)), reduce(max, [], 7), reduce(max, "a"))
attempt(lambda: reduce(max, []))
attempt(lambda: reduce(max, 1))
print(sorted(["bb", "a", "ccc"], key=cmp_to_key(lambda a, b: len(b) - len(a))))

for root in "__lt__", "__le__", "__gt__", "__ge__":
    methods = {
        "__init__": lambda self, n: setattr(self, "n", n),
        "__eq__": lambda self, other: self.n == other.n,
        root: lambda self, other, root=root: getattr(self.n, root)(other.n),
    }
    Box = total_ordering(type("Box", (), methods))
    print([(Box(1) < x, Box(1) <= x, Box(1) > x, Box(1) >= x) for x in map(Box, range(3))])
attempt(lambda: total_ordering(Lamp))


def original():
    "The text."


original.tag = 1
wrapper = wraps(original)(lambda: None)
print(wrapper.__name__, wrapper.__doc__, wrapper.tag, wrapper.__wrapped__ is original)
