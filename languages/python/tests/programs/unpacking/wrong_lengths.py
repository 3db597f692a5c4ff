def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def pair(value):
    a, b = value
    return a, b


def at_least_two(value):
    a, *b, c = value
    return a, b, c


for value in ([], (1,), [1, 2, 3], (1, 2, 3, 4), "abc", iter([1, 2, 3]), {1: 1, 2: 2, 3: 3}, None, 5):
    attempt(pair, value)
for value in ("", [1], 1.5, b"ab"):
    attempt(at_least_two, value)
