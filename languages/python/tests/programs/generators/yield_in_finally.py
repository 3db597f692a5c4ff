import sys


def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def returning():
    try:
        return "kept"
    finally:
        yield "finally"


def raising():
    try:
        raise KeyError("pending")
    finally:
        yield "finally"


def looping():
    for i in range(3):
        try:
            if i:
                break
            continue
        finally:
            yield i
    yield "after"


for function in (returning, raising):
    g = function()
    print(next(g), sys.exception())
    attempt(next, g)
    g = function()
    next(g)
    print(g.close())
print(list(looping()))
