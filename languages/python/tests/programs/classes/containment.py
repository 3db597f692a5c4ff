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


class Contains:
    def __contains__(self, item):
        return item


class Iterable:
    def __iter__(self):
        return (print("produce", n) or n for n in (1, 2, 3))


class Indexed:
    def __getitem__(self, i):
        return "ab"[i]


class Refuses(Iterable):
    __contains__ = None


class Lenient(dict):
    def __missing__(self, key):
        return key * 2


print("x" in Contains(), [] in Contains(), 0 not in Contains())
print(2 in Iterable(), 9 not in Iterable(), "b" in Indexed(), "c" in Indexed())
print(Lenient()[2], 2 in Lenient(), Lenient().get(2))
misuse(lambda: 1 in Refuses())
attempt(lambda: 1 in 5)
