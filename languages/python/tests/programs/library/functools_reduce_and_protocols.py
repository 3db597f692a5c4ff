from functools import reduce, singledispatch
from typing import Protocol


class Holder:
    fold = reduce


class Closes(Protocol):
    def close(self) -> None: ...


class File:
    def close(self) -> None: ...


@singledispatch
def kind(value: object) -> str:
    return "other"


kind.register(Closes, lambda value: "closes")
print(Holder().fold(max, [1, 3, 2]), kind(1), kind(File()))
