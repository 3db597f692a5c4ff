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


items = (1, 1.0, True, "1", (1,), None, 1 + 0j)
print(
    items.count(1),
    items.count((1,)),
    items.count([1]),
    items.index("1"),
    items.index(1, 3),
)
print(items.index(None, -2, 99), None in items, 2 not in items, () in ())
attempt(lambda: items.index(2))
misuse(lambda: items.index(1, 3, 5))
misuse(lambda: items.count())
misuse(lambda: items.index(1, "a"))
