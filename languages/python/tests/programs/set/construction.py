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


print(set(), frozenset(), {1}, frozenset([1]), {frozenset()}, {(1, 2)}, bool(set()))
print(
    sorted(set("hello")),
    sorted({*range(3), *[2, 5]}),
    sorted({n % 3 for n in range(9)}),
    set({1: 2}),
)
print({1, 1.0, True}, set([1.0, 1]), set([False, 0]), type({}))
items = {1}
items.__init__([2])
print(items)
attempt(lambda: set(5))
attempt(lambda: {[1]})
attempt(lambda: set([{}]))
attempt(lambda: {set()})
attempt(lambda: items[0])
misuse(lambda: set(1, 2))
misuse(lambda: frozenset(iterable=[]))
