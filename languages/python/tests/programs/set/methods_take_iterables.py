def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


for kind in (set, frozenset):
    items = kind(range(5))
    print(
        sorted(items.union([7], (8,), {9: 0})),
        sorted(items.union()),
        type(items.union([])),
    )
    print(
        sorted(items.intersection(range(1, 9), iter([1, 2, 7]))),
        sorted(items.intersection()),
    )
    print(
        sorted(items.difference([0], [1, 1])),
        sorted(items.symmetric_difference([4, 5, 5])),
    )
    print(
        items.issubset(range(9)),
        items.issuperset([1, 1]),
        items.isdisjoint("ab"),
        items.copy() == items,
    )
    attempt(lambda: items.union(5))
    misuse(lambda: items.union([[]]))
    misuse(lambda: items.symmetric_difference([1], [2]))
    misuse(lambda: items.issubset())
