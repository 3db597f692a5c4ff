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


def assigned(where, values):
    items = list(range(6))
    items[where] = values
    return items


print(
    assigned(slice(1, 3), "abcd"), assigned(slice(1, 5), []), assigned(slice(4, 1), "x")
)
print(
    assigned(slice(99, None), (7,)),
    assigned(slice(-99, 0), iter("y")),
    assigned(slice(None), {1: 2}),
)
print(
    assigned(slice(0, 6, 2), "abc"),
    assigned(slice(None, None, -2), "abc"),
    assigned(slice(0, 2, 1), "z"),
)
attempt(lambda: assigned(slice(0, 6, 2), "ab"))
attempt(lambda: assigned(slice(0, 2), 5))
misuse(lambda: assigned(slice(None, None, -1), []))
items = [1, 2, 3]
items[1:2] = items
print(items)
items[::-1] = items
print(items)
