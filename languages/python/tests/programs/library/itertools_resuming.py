import copy
import itertools as it
import operator


class Tap:
    """Ends whenever it is empty, and goes on when it is filled again."""

    def __init__(self, *items):
        self.items = list(items)

    def __iter__(self):
        return self

    def __next__(self):
        if not self.items:
            raise StopIteration
        item = self.items.pop(0)
        if item is None:
            raise ValueError("a gap")
        return item


def drain(iterator):
    seen = []
    for _ in range(5):
        try:
            item = next(iterator, "end")
        except ValueError:
            item = "error"
        seen.append(item[0] if isinstance(item, tuple) and hasattr(item[-1], "__next__") else item)
    return seen


makers = {
    "accumulate": it.accumulate,
    "batched": lambda tap: it.batched(tap, 2),
    "chain": it.chain,
    "compress": lambda tap: it.compress(tap, it.repeat(1)),
    "cycle": it.cycle,
    "dropwhile": lambda tap: it.dropwhile(lambda x: x < 2, tap),
    "filter": lambda tap: filter(None, tap),
    "filterfalse": lambda tap: it.filterfalse(lambda x: x == 2, tap),
    "groupby": it.groupby,
    "islice": lambda tap: it.islice(tap, 1, 9, 2),
    "map": lambda tap: map(operator.add, tap, it.count()),
    "pairwise": it.pairwise,
    "takewhile": lambda tap: it.takewhile(lambda x: x < 5, tap),
    "tee": lambda tap: it.tee(tap)[1],
    "zip_longest": lambda tap: it.zip_longest(tap, "ab"),
    "zip_longest of three": lambda tap: it.zip_longest(tap, "ab", "", fillvalue=0),
}
for name, make in makers.items():
    for first in (1, 2, 3), (1, None, 2, 2):
        tap = Tap(*first)
        iterator = make(tap)
        before = drain(iterator)
        tap.items += [4, 5, 6]
        print(name, iter(iterator) is iterator, before, drain(iterator))

nested = iter(range(3))
for _ in range(3000):
    nested = it.islice(it.chain(nested), None)
print(list(nested))


def reentering():
    yield next(second)


first, second = it.tee(reentering())
try:
    next(first)
except RuntimeError as error:
    print(error)
reader = it.tee("abc", 1)[0]
print(next(reader), list(copy.copy(reader)), list(reader))


class Links(it.chain):
    pass


print(type(Links.from_iterable(["ab"])).__name__, list(Links.from_iterable(["ab", "c"])))
for size in range(5):
    for pool in "", "a", "abc":
        print(
            size,
            *["".join(map("".join, rows)) for rows in (
                it.product(pool, repeat=size),
                it.product(pool, "xy", repeat=size // 2),
                it.permutations(pool, size),
                it.combinations(pool, size),
                it.combinations_with_replacement(pool, size),
            )],
            sep="|",
        )  # fmt: skip
print(list(it.combinations("abc", 10**9)), it.count(True), it.count(1, 1.0), it.repeat("a", -2))
