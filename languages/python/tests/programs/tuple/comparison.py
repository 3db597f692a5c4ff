def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


print(
    () < (0,), (1, 2) < (1, 2, 0), (1, "b") > (1, "a"), (1, 2) == (1.0, 2), (1,) == [1]
)
print((None, 1) < (None, 2), (3, 15) >= (3, 9), max((1, "z"), (2, "a")))
print(sorted([(2, "a"), (1, "b"), (1,), (), (1, "a")]))
attempt(lambda: (1, "a") < (1, 2))
attempt(lambda: (1,) < [1])
attempt(lambda: (None,) < (0,))
