def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


def note(value):
    print("evaluate", value)
    return value


print({note(k): note(k * 2) for k in note("ab") if note(k != "c")})
attempt(lambda: [x for x in None])
attempt(lambda: [a for a, b in [(1, 2), (3,)]])
attempt(lambda: {x for x in [1, []]})
attempt(lambda: {x: 0 for x in [{}]})
attempt(lambda: [y for x in [1] if y for y in [2]])
empty = iter(())
misuse(lambda: [next(empty) for _ in range(2)])
attempt(lambda: list(next(empty) for _ in range(2)))
source = iter(range(6))
print([(x, next(source)) for x in source])
