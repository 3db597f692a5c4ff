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


class NotIterator:
    def __iter__(self):
        return [1]


class OptOut(list):
    __iter__ = None


values = [1, 2, 0.0, 3]
until = iter(lambda: values.pop(0), 0)
print(
    list(until), values, next(until, "done"), next(iter([]), None), iter(until) is until
)
attempt(lambda: next(iter([])))
attempt(lambda: next([1]))
attempt(lambda: iter(5))
misuse(lambda: iter(NotIterator()))
misuse(lambda: iter(OptOut()))
misuse(lambda: iter([], 0))
misuse(lambda: next())
misuse(lambda: next(until, default=1))
