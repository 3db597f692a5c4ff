"""The parts of `os` that are made of abstract classes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, MutableMapping

from . import _variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PathLike(ABC):
    """Anything that has `__fspath__`."""

    __module__ = "os"
    __slots__ = ()

    @abstractmethod
    def __fspath__(self) -> str | bytes:
        raise NotImplementedError

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        return cls is PathLike and getattr(other, "__fspath__", None) is not None or NotImplemented

    def __class_getitem__(cls, item: Any) -> Any:
        from _generics import GenericAlias

        return GenericAlias(cls, item)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"str expected, not {type(value).__name__}")
    return value


class _Environ(MutableMapping):  # type: ignore[type-arg]
    """No program can be started, so a change need not reach the process's own environment."""

    __module__ = "os"

    def __getitem__(self, key: str) -> str:
        return _variables[_text(key)]

    def __setitem__(self, key: str, value: str) -> None:
        if "\0" in _text(key) or "\0" in _text(value):
            raise ValueError("embedded null byte")
        if "=" in key:
            raise ValueError("illegal environment variable name")
        if not key:
            raise OSError(22, "Invalid argument")
        _variables[key] = value

    def __delitem__(self, key: str) -> None:
        del _variables[_text(key)]

    def __iter__(self) -> Iterator[str]:
        return iter(list(_variables))

    def __len__(self) -> int:
        return len(_variables)

    def __repr__(self) -> str:
        return f"environ({_variables})"

    def copy(self) -> dict[str, str]:
        return _variables.copy()

    def __or__(self, other: Any) -> Any:
        return {**_variables, **other} if hasattr(other, "keys") else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return {**other, **_variables} if hasattr(other, "keys") else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self


environ = _Environ()
