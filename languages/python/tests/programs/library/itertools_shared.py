from copy import copy
from itertools import groupby, islice, tee

print([(key, list(group)) for key, group in groupby("aaabccaa")])
print([(key, next(group)) for key, group in groupby(range(10), lambda n: n // 4)])
print([key for key, _ in groupby("aAbB", key=str.lower)], list(groupby([])))
print([(key, list(group)) for key, group in list(groupby("aabb"))])
runs = groupby("aaabbb")
_, first = next(runs)
print(next(first))
_, second = next(runs)
print(list(first), list(second), next(runs, None))

a, b, c = tee(iter(range(5)), 3)
print(next(a), next(a), next(b), list(c), list(a))
(ahead,) = tee(b, 1)
print(next(ahead), list(copy(b)), next(b), tee([], 0))


def fibonacci():
    def numbers():
        yield 0
        yield 1
        for x, y in zip(behind, islice(front, 1, None)):
            yield x + y

    result, behind, front = tee(numbers(), 3)
    return result


print(list(islice(fibonacci(), 12)))
