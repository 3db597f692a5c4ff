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


print(
    sum([]),
    sum([1, 2], 10),
    sum([1], start=0.5),
    sum([[1], [2]], []),
    sum([(1,)], ()),
    sum([1, 2j]),
)
print(
    sum([0.1] * 10),
    sum([1e100, 1.0, -1e100]),
    sum([0.1, 0.2, 0.3]),
    sum([1e308, 1e308, -1e308]),
)
print(
    sum([2**62] * 4),
    sum([2**63, 0.5]),
    sum([True, 1.5, 2]),
    sum([], -0.0),
    sum(range(1000)),
)
print(
    sorted("bca"),
    sorted({2: 0, 1: 0}),
    sorted((1, -3, 2), key=abs, reverse=True),
    sorted(iter(())),
)
attempt(lambda: sum(["a"]))
attempt(lambda: sum(["a"], ""))
attempt(lambda: sum(5))
attempt(lambda: sorted(5))
misuse(lambda: sum([b"a"], b""))
misuse(lambda: sorted([1], abs))
