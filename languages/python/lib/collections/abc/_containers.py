"""The abstract sets, mappings and sequences, with the methods that they supply."""

from abc import abstractmethod

from .. import _MISSING
from ._protocols import Collection, Iterable, Reversible, Sized, _generic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self


def _all_in(items: Any, container: Any) -> bool:
    for item in items:
        if item not in container:
            return False
    return True


class Set(Collection):
    """A set, given __contains__, __iter__ and __len__."""

    __slots__ = ()

    @classmethod
    def _from_iterable(cls: Any, items: Any) -> Any:
        return cls(items)

    def _as_set(self, other: Any) -> Any:
        return other if isinstance(other, Set) else self._from_iterable(other)

    def __le__(self, other: Any) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return len(self) <= len(other) and _all_in(self, other)

    def __ge__(self, other: Any) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return len(self) >= len(other) and _all_in(other, self)

    def __lt__(self, other: Any) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return len(self) < len(other) and self.__le__(other)

    def __gt__(self, other: Any) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return len(self) > len(other) and self.__ge__(other)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return len(self) == len(other) and self.__le__(other)

    def isdisjoint(self, other: Any) -> bool:
        for item in other:
            if item in self:
                return False
        return True

    def __and__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for item in other if item in self)

    def __or__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(iter([*self, *other]))

    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        other = self._as_set(other)
        return self._from_iterable(item for item in self if item not in other)

    def __rsub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for item in self._as_set(other) if item not in self)

    def __xor__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        other = self._as_set(other)
        return (self - other) | (other - self)

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__

    def _hash(self) -> int:
        return hash(frozenset(self))


class MutableSet(Set):
    """A set that can change, given add and discard too."""

    __slots__ = ()

    @abstractmethod
    def add(self, value: Any) -> None:
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        value = next(iter(self), _MISSING)
        if value is _MISSING:
            raise KeyError
        self.discard(value)
        return value

    def clear(self) -> None:
        while len(self):
            self.pop()

    def __ior__(self, other: Any) -> Self:
        for value in other:
            self.add(value)
        return self

    def __iand__(self, other: Any) -> Self:
        for value in self - other:
            self.discard(value)
        return self

    def __isub__(self, other: Any) -> Self:
        for value in list(other) if other is self else other:
            self.discard(value)
        return self

    def __ixor__(self, other: Any) -> Self:
        for value in list(other) if other is self else self._as_set(other):
            if value in self:
                self.discard(value)
            else:
                self.add(value)
        return self


class Mapping(Collection):
    """A mapping, given __getitem__, __iter__ and __len__."""

    __slots__ = ()
    __match_kind__ = "mapping"
    __reversed__ = None

    @abstractmethod
    def __getitem__(self, key: Any, /) -> Any:
        raise KeyError

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        try:
            self[key]
        except KeyError:
            return False
        return True

    def keys(self) -> Any:
        return KeysView(self)

    def items(self) -> Any:
        return ItemsView(self)

    def values(self) -> Any:
        return ValuesView(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        return dict(self.items()) == dict(other.items())


class MutableMapping(Mapping):
    """A mapping that can change, given __setitem__ and __delitem__ too."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, key: Any, value: Any, /) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any, /) -> None:
        raise KeyError

    def pop(self, key: Any, default: Any = _MISSING) -> Any:
        try:
            value = self[key]
        except KeyError:
            if default is _MISSING:
                raise
            return default
        del self[key]
        return value

    def popitem(self) -> tuple[Any, Any]:
        key = next(iter(self), _MISSING)
        if key is _MISSING:
            raise KeyError
        pair = key, self[key]
        del self[key]
        return pair

    def clear(self) -> None:
        while len(self):
            self.popitem()

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        if hasattr(other, "keys"):
            for key in other if isinstance(other, Mapping) else other.keys():
                self[key] = other[key]
        else:
            for key, value in other:
                self[key] = value
        for key, value in kwds.items():
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            self[key] = default
        return default


class MappingView(Sized):
    __slots__ = ("_mapping",)
    __class_getitem__ = _generic

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls, items: Any) -> Any:
        return set(items)

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        yield from self._mapping


class ItemsView(MappingView, Set):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls, items: Any) -> Any:
        return set(items)

    def __contains__(self, item: Any) -> bool:
        key, wanted = item
        try:
            value = self._mapping[key]
        except KeyError:
            return False
        return value is wanted or value == wanted

    def __iter__(self) -> Any:
        mapping = self._mapping
        for key in mapping:
            yield key, mapping[key]


class ValuesView(MappingView, Collection):
    __slots__ = ()

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)

    def __iter__(self) -> Any:
        mapping = self._mapping
        for key in mapping:
            yield mapping[key]


class Sequence(Reversible, Collection):
    """A sequence, given __getitem__ and __len__."""

    __slots__ = ()
    __match_kind__ = "sequence"

    @abstractmethod
    def __getitem__(self, index: Any, /) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        position = 0
        while True:
            try:
                item = self[position]
            except IndexError:
                return
            yield item
            position += 1

    def __contains__(self, value: Any) -> bool:
        for item in self:
            if item is value or item == value:
                return True
        return False

    def __reversed__(self) -> Any:
        for position in range(len(self) - 1, -1, -1):
            yield self[position]

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        for position in range(len(self))[start:stop]:
            item = self[position]
            if item is value or item == value:
                return position
        raise ValueError

    def count(self, value: Any) -> int:
        found = 0
        for item in self:
            if item is value or item == value:
                found += 1
        return found


class MutableSequence(Sequence):
    """A sequence that can change, given __setitem__, __delitem__ and insert too."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, index: Any, value: Any, /) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any, /) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: int, value: Any, /) -> None:
        raise IndexError

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def pop(self, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        low, high = 0, len(self) - 1
        while low < high:
            self[low], self[high] = self[high], self[low]
            low += 1
            high -= 1

    def __iadd__(self, values: Any) -> Self:
        self.extend(values)
        return self
