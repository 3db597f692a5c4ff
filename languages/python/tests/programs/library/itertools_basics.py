import itertools as it
from itertools import accumulate, batched, chain, compress, count, cycle, islice, repeat


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


c = count(5, 2)
print(next(c), list(islice(c, 3)), c, count(), count(0.5, 1.0))
r = repeat("x", 3)
print(next(r), r, list(r), r, repeat(1), list(repeat(1, -2)))
print(list(islice(cycle("abc"), 7)), list(cycle([])))
print(list(accumulate([1, 2, 3])), list(accumulate([3, 1, 4], max, initial=2)), list(accumulate([])))
print(list(batched("abcde", 2)), list(chain("ab", [], [1])), list(chain.from_iterable(["ab", "c"])))
print(list(compress("abcd", [1, 0, 1])), list(it.starmap(pow, [(2, 3), (3, 2)])))
print(list(it.dropwhile(str.isupper, "ABcD")), list(it.takewhile(str.isupper, "ABcD")))
print(list(it.filterfalse(None, [0, 1, ""])), list(it.filterfalse(str.isupper, "aBc")))
print(list(it.pairwise("abc")), list(it.pairwise("a")))
print(list(it.zip_longest("abc", "x")), list(it.zip_longest("a", "xy", fillvalue=0)))
print(list(it.zip_longest("ab", "", "xyz")), list(it.zip_longest()), list(it.zip_longest("a")))
for bounds in (3,), (None,), (2, 5), (2, None, 3), (1, 6, 4), (4, 2), (0,), (3, 3):
    source = iter(range(9))
    print(bounds, list(islice(source, *bounds)), list(source))

# A loop that stops early leaves the rest.
letters = chain("ab", "cd")
for letter in letters:
    if letter == "b":
        break
print(next(letters), list(letters), next(letters, "done"))
print(list(it.starmap(next, [(iter("a"),), (iter(""),), (iter("c"),)])))


class Doubled(chain):
    def __next__(self):
        return 2 * super().__next__()


print(list(Doubled([1], [2])), isinstance(letters, chain), chain, it.product)
attempt(lambda: islice([], -1))
attempt(lambda: islice([], -1, 2))
attempt(lambda: islice([], 0, 2, 0))
attempt(lambda: batched([], 0))
attempt(lambda: list(batched("abc", 2, strict=True)))
attempt(lambda: count("a"))
attempt(lambda: cycle(1))
attempt(lambda: list(chain(1)))
