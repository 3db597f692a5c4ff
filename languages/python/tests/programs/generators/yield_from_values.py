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


def inner():
    received = yield "first"
    yield f"got {received}"
    return 1, 2


def outer():
    result = yield from inner()
    yield result
    yield (yield from [10, 20])
    yield from ()
    yield from "ab"


g = outer()
print(next(g), g.send("x"), g.send("ignored"), next(g))
print(list(g))


def plain(source):
    yield from source


g = plain([1, 2])
next(g)
misuse(g.send, "lists take nothing")
attempt(list, plain(5))
