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


class Numbered(enumerate):
    def __next__(self):
        return "%d. %s" % super().__next__()


class Loud:
    def __repr__(self):
        return f"<{super().__repr__()}>"


for base in (bool, range, slice, memoryview, type(None), type(len)):
    attempt(lambda: type("Child", (base,), {}))
for bases in ((int, str), (list, dict), (set, frozenset), (list, list)):
    misuse(lambda: type("Child", bases, {}))
for base in (int, float, str, bytes, list, tuple, dict):
    print(repr(type("Child", (Loud, base), {})()))
misuse(lambda: int.__new__(str))
misuse(lambda: object.__new__(list))
misuse(lambda: setattr(int, "x", 1))
print(list(Numbered("ab", 1)), list(type("Pairs", (zip,), {})("ab", "cd")))
