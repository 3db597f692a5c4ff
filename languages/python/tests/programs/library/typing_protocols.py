from abc import abstractmethod
from collections.abc import Sized
from typing import (
    Protocol,
    SupportsAbs,
    SupportsIndex,
    TypeVar,
    get_protocol_members,
    is_protocol,
    runtime_checkable,
)


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


T = TypeVar("T")


class Source(Protocol[T]):
    @abstractmethod
    def read(self) -> T: ...

    def twice(self):
        return self.read(), self.read()


class Counted(Sized, Protocol):
    def count(self): ...


@runtime_checkable
class Closes(Protocol):
    def close(self): ...


@runtime_checkable
class Named(Closes, Protocol):
    name: str


class File:
    def __init__(self, name):
        self.name = name

    def close(self):
        pass


class Ones(Source[int], File):
    def read(self):
        return 1


print(Ones("a").twice(), Ones("b").name, isinstance(Ones("c"), Ones), Source[int])
print(isinstance(File("a"), Named), isinstance(1, Closes), issubclass(File, Closes))
print(sorted(get_protocol_members(Named)), is_protocol(Source), is_protocol(Ones))
print(isinstance(1, SupportsIndex), isinstance(1.0, SupportsIndex), isinstance(1j, SupportsAbs))
print(isinstance(File("a"), Sized), sorted(get_protocol_members(Counted)))
attempt(Closes)
attempt(lambda: isinstance(1, Source))
attempt(lambda: issubclass(File, Named))
attempt(lambda: runtime_checkable(File))
