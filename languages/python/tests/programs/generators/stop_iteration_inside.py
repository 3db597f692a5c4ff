def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


def leaks():
    yield 1
    raise StopIteration("leaked")


def pairs(source):
    while True:
        try:
            yield next(source), next(source)
        except StopIteration:
            return StopIteration("as a value")


def relay():
    yield (yield from pairs(iter("abc")))


try:
    list(leaks())
except RuntimeError as error:
    print(error, repr(error.__cause__), error.__suppress_context__)
print(list(relay()))
g = leaks()
next(g)
misuse(g.throw, StopIteration)
