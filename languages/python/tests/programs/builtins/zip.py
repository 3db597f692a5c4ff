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
    list(zip()),
    list(zip("ab")),
    list(zip("abc", range(2), [None] * 9)),
    list(zip(*[(1, 2), (3, 4)])),
)
numbers = iter(range(7))
print(list(zip(numbers, numbers, numbers)), list(numbers))
numbers = iter(range(5))
print(list(zip(numbers, "ab")), list(numbers), list(zip("ab", "cd", strict=True)))
attempt(lambda: list(zip("ab", "c", strict=True)))
attempt(lambda: list(zip("a", "b", "cd", strict=True)))
attempt(lambda: zip("a")[0])
misuse(lambda: zip("a", 1))
misuse(lambda: zip("a", fill=1))
