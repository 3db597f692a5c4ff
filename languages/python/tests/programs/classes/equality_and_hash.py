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


class Value:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n if isinstance(other, Value) else NotImplemented


class Key(Value):
    def __hash__(self):
        return self.n


class Never:
    def __eq__(self, other):
        return []


print(Value(1) == Value(1), Value(1) != Value(1), Value(1) == 1, 1 != Value(1))
print(Value.__hash__, len({Key(1), Key(1), Key(2)}), {Key(3): "found"}[Key(3)])
attempt(hash, Value(1))
print(hash(Key(7)), hash(Key(-1)), hash(Key(2**80)) == hash(2**80))
misuse(hash, Key("text"))
never = Never()
print(never == never, never != never, never in [never], [never] == [never])
