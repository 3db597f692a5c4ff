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


class Anything:
    def __eq__(self, other):
        return True


items = [0, 1.0, "a", True, None, [1], 1]
print(
    items.count(1),
    items.index(True),
    items.index(1, 2),
    items.index(1, -1),
    items.index(0, -99, 2**70),
)
print(
    [1] in items,
    (1,) in items,
    Anything() in items,
    items.count(Anything()),
    5 in [Anything()],
)
items.remove(1)
print(items)
attempt(lambda: items.index("z"))
attempt(lambda: items.remove("z"))
misuse(lambda: items.index(0, 1))
misuse(lambda: items.index(0, None))
