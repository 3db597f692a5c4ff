"""A slice whose source takes an item from that same slice."""

from itertools import count, islice


def reentered(*bounds):
    numbers = count(1)

    def source():
        number = next(numbers)
        if number == 2:
            next(part, None)
        return number

    part = islice(iter(source, None), *bounds)
    return list(part)


print(reentered(4), reentered(1, 5), reentered(3, 9), reentered(0, 9, 2))
