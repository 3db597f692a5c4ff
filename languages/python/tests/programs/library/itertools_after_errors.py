from itertools import (
    accumulate,
    batched,
    chain,
    compress,
    cycle,
    dropwhile,
    filterfalse,
    islice,
    starmap,
    takewhile,
)


def drain(iterator):
    seen = []
    for _ in range(9):
        try:
            seen.append(next(iterator, "end"))
        except (ValueError, TypeError):
            seen.append("error")
    return seen


for text in "1x345", "x2345", "12xx5":
    print(drain(chain([0], map(int, text), [6])))
    print(drain(chain.from_iterable([map(int, text), map(int, "x7")])))
    print(drain(starmap(int, zip(text))))  # noqa: RUF058
    print(drain(accumulate(map(int, text))))
    print(drain(filterfalse(lambda digit: int(digit) == 3, text)))
    print(drain(takewhile(lambda digit: int(digit) < 5, text)))
    print(drain(dropwhile(lambda digit: int(digit) < 3, text)))
    print(drain(compress(map(int, text), [1, 1, 0, 1, 1])))
    print(drain(batched(map(int, text), 2)))
    print(drain(cycle(map(int, text))))
    print(drain(islice(map(int, text), 4)))
print(drain(chain([1], 5, [2])))

numbers, total = chain(map(int, ["1", "2", "x"] * 400)), 0
for _ in range(1200):
    try:
        total += next(numbers)
    except ValueError:
        total += 1000
print(total)
