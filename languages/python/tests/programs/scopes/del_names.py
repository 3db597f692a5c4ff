def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def twice(x):
    del x
    del x


def in_loop():
    x = 0
    for i in range(2):
        print(x)
        del x


def cell():
    x = 1
    read = lambda: x
    del x
    attempt(read)
    x = 2
    return read()


attempt(twice, 1)
attempt(in_loop)
attempt(cell)
a = b = c = 0
items = [0, 1, 2, 3]
del (a, [b]), items[0], items[0]
print(items, [name in globals() for name in "abc"])
attempt(lambda: a)
