# ruff: noqa: UP007
import types
from typing import TypeVar, Union, get_args, get_origin


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


T = TypeVar("T")
print(list[int], dict[str, list[int]], tuple[int, ...], tuple[()], (*tuple[int],))
print(list[int].__origin__, list[int].__args__, list[T].__parameters__, list[int].__name__)
print(list[int] == list[int], list[int] == list[str], len({list[int], list[int]}))
print(list[int]("ab"), dict[str, T][int], types.GenericAlias(set, (int,)))
print(int | str, int | None, None | int, int | int, list[int] | str | None)
print((int | str) == (str | int), (int | str) == Union[int, str], (int | T)[str])
print(get_origin(int | str), get_args(int | None), types.UnionType is Union)
print(isinstance(1, int | str), isinstance(None, int | None), issubclass(float, int | str))
attempt(lambda: isinstance([], list[int]))
attempt(lambda: list[int][int])
attempt(lambda: list[T][int, int])
attempt(lambda: int | 1)
