from collections.abc import Iterable, Mapping, Sequence, Sized
from functools import singledispatch, singledispatchmethod


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


@singledispatch
def kind(value, suffix=""):
    return "object" + suffix


@kind.register
def _(value: int | float, suffix=""):
    return "number" + suffix


kind.register(Sequence, lambda value: "sequence")
kind.register(Mapping)(lambda value: "mapping")
kind.register(Iterable, lambda value: "iterable")
kind.register(str, lambda value: "text")
print([kind(value) for value in (None, True, 1.5, "a", [], (), {}, set())], kind(1, suffix="!"))
print(kind.dispatch(bool)(0), len(kind.registry), kind.__name__)


class Late:
    pass


print(kind(Late()))
Sequence.register(Late)
print(kind(Late()))


class Both:
    def __iter__(self):
        return iter(())

    def __len__(self):
        return 0


kind.register(Sized, lambda value: "sized")
try:
    kind(Both())
except RuntimeError:
    print("ambiguous")
attempt(kind)
attempt(lambda: kind.register(1))


class Negator:
    @singledispatchmethod
    def negate(self, value):
        "Negates."
        return "cannot"

    @negate.register
    def _(self, value: int):
        return -value

    @singledispatchmethod
    @classmethod
    def make(cls, value):
        return "default"

    @make.register
    @classmethod
    def _(cls, value: str):
        return cls.__name__ + value


print(Negator().negate(2), Negator().negate("a"), Negator.make("!"), Negator().make(1))
print(Negator.negate(Negator(), 3), Negator().negate.__name__, Negator().negate.__doc__)
