# ruff: noqa: PLC0105, UP035
from typing import Generic, Iterator, TypeVar, get_type_hints


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


K = TypeVar("K", bound=int, covariant=True)
D = TypeVar("D", str, bytes, default=str)
print(K, K.__bound__, K.has_default(), D.__constraints__, D.__default__)


class Table(Generic[K, D]):
    def __init__(self, key):
        self.key = key


class Narrow(Table[K, bytes]):
    pass


class Countdown(Iterator[int]):
    def __next__(self):
        raise StopIteration


print(Table[int], Table[int, bytes](1).__orig_class__, Narrow.__parameters__, Narrow.__orig_bases__)
print(list(Countdown()), [base.__name__ for base in Countdown.__mro__])
attempt(lambda: Narrow[int, int])
attempt(lambda: Generic[int])


class Stack[Item: (int, str), *Rest, **Call]:
    top: "Item"


print(Stack.__type_params__, Stack.__orig_bases__, Stack.__type_params__[0].__constraints__)
print(Stack[int, str, bytes, [int]], get_type_hints(Stack))


def first[Element: Later = int](items: list[Element]) -> Element:
    return items[0]


class Later:
    pass


(parameter,) = first.__type_params__
print(first([3]), first.__annotations__, parameter.__bound__, parameter.__default__)

type Json = int | list[Json]
type Pair[Half] = tuple[Half, Half]
print(Json, Json.__value__, Json | None, Pair[int], Pair.__value__, Pair.__type_params__)
attempt(lambda: Json[int])
