def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def steps(name):
    print("started", name)
    yield 1
    yield
    return "result"


g = steps("g")
print("made", iter(g) is g, g.__name__, type(g).__name__)
print(next(g), g.__next__())
for _ in range(2):
    try:
        next(g)
    except StopIteration as stop:
        print(stop.value, stop.args)


def empty():
    return
    yield


print(next(g, "default"), list(empty()))
attempt(steps)
attempt(len, g)
attempt(lambda: g[0])
