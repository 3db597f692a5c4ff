def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


pairs = [
    (range(0), range(5, 2)),
    (range(1, 2), range(1, 9, 100)),
    (range(0, 9, 3), range(0, 7, 3)),
    (range(3), range(2, -1, -1)),
    (range(3), range(4)),
]
for a, b in pairs:
    print(a, b, a == b, a != b, len({a, b}))
print(range(2) == [0, 1], range(2) == (0, 1))
attempt(lambda: range(1) < range(2))
