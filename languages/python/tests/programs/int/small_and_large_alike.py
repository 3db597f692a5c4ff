import math
import random

random.seed(2)
EDGES = [0, 1, 2, 7, 2**30 - 1, 2**30, 2**47, 2**61 - 1, 2**62, 2**63, 2**64 + 5, 3**90]
checksum = 0


def number():
    return random.choice(EDGES[: random.choice([4, 6, 12])]) * random.choice([1, -1]) + random.randint(-3, 3)


def note(action):
    global checksum
    try:
        result = repr(action())
    except (ValueError, IndexError) as error:
        result = type(error).__name__
    checksum = (checksum * 31 + sum(map(ord, result))) % 1000003


for step in range(1500):
    a, b, c, d = number(), number(), number() or 1, number()
    numbers = range(a, b, c)
    note(lambda: (bool(numbers), d in numbers, a + c * 2 in numbers, numbers[d : number() : number()]))
    note(lambda: (numbers[d], numbers.index(numbers[d]), next(reversed(numbers))))
    note(lambda: slice(a, random.choice([None, b]), c).indices(d))
    note(lambda: (hex(a), oct(a * b), bin(d), f"{a * d:_X} {b:#012o}", hash(a * b * d)))
    note(lambda: pow(a, -1, b))
    note(lambda: math.comb(step % 80, d % 90))
    if step % 250 == 249:
        print(checksum)
