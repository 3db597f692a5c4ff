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


def noisy(n):
    print("called with", n)
    return n % 2


lazy = map(noisy, [1, 2])
print("created")
print(next(lazy), list(lazy), list(lazy))
print(list(filter(noisy, [3, 4])), list(filter(None, [0, 1, "", "a", None, [0]])))
print(
    list(map(pow, [2, 3, 4], [5, 2])), list(map(next, [iter("a"), iter(""), iter("c")]))
)
attempt(lambda: list(map(int, ["1", "x"])))
attempt(lambda: list(map(5, [1])))
attempt(lambda: map(str, 5))
misuse(lambda: map(str))
misuse(lambda: filter(None))
misuse(lambda: list(map(pow, [1], [1, 2], strict=True)))
