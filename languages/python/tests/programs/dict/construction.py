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


class Mapping:
    def keys(self):
        return ["x", "y"]

    def __getitem__(self, key):
        return key * 2


print(
    dict(),
    dict(a=1),
    dict([(1, 2), [3, 4], "ab"]),
    dict({"a": 1}, a=2, self=3),
    dict(Mapping()),
)
print(
    dict(zip("aba", range(3))),
    {**Mapping(), "x": 0, **{"z": 1}},
    {n % 2: n for n in range(5)},
)
attempt(lambda: dict([(1, 2, 3)]))
attempt(lambda: dict(5))
attempt(lambda: {**[1]})
misuse(lambda: dict([1]))
misuse(lambda: dict({}, {}))
misuse(lambda: dict(**{1: 2}))
