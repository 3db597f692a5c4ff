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


def average():
    total = count = 0
    result = None
    while (value := (yield result)) is not None:
        total += value
        count += 1
        result = total / count
    return total, count


g = average()
attempt(g.send, 1)
print(g.send(None), g.send(2), g.send(4), g.send(0))
try:
    next(g)
except StopIteration as stop:
    print(stop.value, stop.args)
misuse(g.send, 1)
misuse(average().send)
