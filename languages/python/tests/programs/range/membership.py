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


span = range(2, 20, 3)
print(
    [n for n in range(-3, 25) if n in span],
    [n for n in range(-9, 9) if n in range(5, -5, -4)],
)
print(
    5.0 in span,
    5.5 in span,
    "5" in span,
    None in span,
    True in range(2),
    5 + 0j in span,
)
print(
    span.index(11),
    span.index(8.0),
    span.count(11),
    span.count(12),
    10**20 in range(0, 10**30, 5),
)
attempt(lambda: span.index(3))
misuse(lambda: span.index("a"))
misuse(lambda: span.index(5, 0))
