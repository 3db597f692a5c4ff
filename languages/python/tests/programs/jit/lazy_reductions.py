import builtins
import itertools as it
from operator import attrgetter, itemgetter, methodcaller


def numbers(count, odd=None):
    for number in range(count):
        yield odd if number == count - 2 and odd is not None else number


def multiples(items):
    return filter(lambda number: number % 3 == 0, items)


def totals(count, odd):
    return (
        sum(numbers(count, odd)),
        min(numbers(count, odd)),
        max(multiples(numbers(count, odd))),
        any(numbers(count, odd)),
        all(numbers(count, odd)),
        len(set(multiples(numbers(count, odd)))),
        list(it.islice(numbers(count, odd), 2, None, 500)),
        tuple(it.dropwhile(lambda number: number < count - 3, numbers(count, odd))),
        sorted(it.compress(numbers(count, odd), it.cycle([1, 0, 0])))[-2:],
        sum(list(numbers(count, odd))),
    )


for odd in None, 0.5, 2**70, True:
    print(totals(1200, odd))
for attempt in lambda: totals(1200, "a"), lambda: max(numbers(0)), lambda: sum(int("1")):
    try:
        attempt()
    except (TypeError, ValueError) as error:
        print(error)


def rebinding():
    global sum
    sum = max
    return numbers(5)


for _ in range(2):
    print(sum(rebinding()))
sum = builtins.sum


class Point:
    def __init__(self, x):
        self.x = x

    def scaled(self, by=2):
        return self.x * by


class Shifted(Point):
    @property
    def x(self):
        return -1

    @x.setter
    def x(self, value):
        pass


points = [(Shifted if number % 500 == 499 else Point)(number) for number in range(2000)]
for getter in attrgetter("x"), attrgetter("x.real"), methodcaller("scaled"), methodcaller("scaled", by=3):
    print(getter, sum(map(getter, points)))
rows = [(number, -number) if number < 1500 else {0: 1, 1: 2} for number in range(2000)]
print(sum(map(itemgetter(1), rows)), sum(it.starmap(max, map(itemgetter(0, 1), rows))))
