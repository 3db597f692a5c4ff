"""Keeps defining, heating and dropping code beside one hot function that stays. Prints a line for each round."""

import itertools

SOURCE = """
class Point:
    def __init__(self, x):
        self.x = x
    def shifted(self, by):
        return Point(self.x + by + {n})

def adder(by):
    return lambda x: x + by

def steps(count):
    for i in range(count):
        yield i % 3

def heat(count):
    add, total = adder({n}), 0
    for step in steps(count):
        total += add(Point(step).shifted(1).x) if step else lasting(len(ballast))
    return total
"""


def lasting(x):
    return sum(i & x for i in range(5))


for n in itertools.count():
    scope = {"lasting": lasting, "ballast": (n,) * 1024}
    exec(SOURCE.format(n=n), scope)  # noqa: S102
    assert scope["heat"](30_000) == 10_000 * (5 + 4 * n)
    print(n, flush=True)
