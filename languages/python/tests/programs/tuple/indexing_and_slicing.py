def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


items = (0, "a", 2.5, None, (4,))
print(
    items[0],
    items[-1][0],
    items[1:2],
    items[::-1],
    items[3:1],
    items[-99:99:2],
    tuple(reversed(items)),
)
attempt(lambda: items[5])
attempt(lambda: items[-6])
attempt(lambda: items["a"])
attempt(lambda: items[::0])
