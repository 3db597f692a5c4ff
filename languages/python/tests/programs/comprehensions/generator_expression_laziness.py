def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def note(value):
    print("evaluate", value)
    return value


lazy = (note(x * scale) for x in note([1, 2]) for _ in note("a"))
print("made")
scale = 10
print(next(lazy))
scale = 100
print(list(lazy), list(lazy))
items = [1, 2, 3]
kept = (x for x in items if x in items)
items = [2]
print(list(kept))
attempt(lambda: (x for x in undefined))
attempt(lambda: list(x for x in 5))
print(lazy.__name__, type(lazy).__name__, sum(x for x in range(5)))
