"""Dictionaries and sets whose entries go when an object is collected.

That can happen at any time, so each loop runs over a copy and skips what has died.
"""

from _weakref import ref, run_callbacks  # type: ignore[attr-defined]
from collections.abc import Iterator, Mapping, MutableMapping, MutableSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class KeyedRef(ref):  # type: ignore[type-arg]
    __slots__ = ("key",)
    key: Any


class _WeakDictionary(MutableMapping):  # type: ignore[type-arg]
    data: dict[Any, Any]

    def __len__(self) -> int:
        run_callbacks()
        return len(self.data)

    def __iter__(self) -> Iterator[Any]:
        return (key for key, _ in self.items())

    def keys(self) -> Any:
        return iter(self)

    def values(self) -> Any:
        return (value for _, value in self.items())

    def clear(self) -> None:
        self.data.clear()

    def copy(self) -> Any:
        return type(self)(self.items())  # type: ignore[call-arg]

    __copy__ = copy

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(other).__ior__(self) if isinstance(other, Mapping) else NotImplemented  # type: ignore[call-arg]

    def __ior__(self, other: Any) -> Any:
        self.update(other.items() if isinstance(other, Mapping) else other)
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}>"


class WeakValueDictionary(_WeakDictionary):
    __module__ = "weakref"

    def __init__(self, other: Any = (), /, **named: Any) -> None:
        data = self.data = {}

        def forget(dead: KeyedRef) -> None:
            if data.get(dead.key) is dead:
                del data[dead.key]

        self._forget = forget
        self.update(other, **named)

    def __getitem__(self, key: Any) -> Any:
        value = self.data[key]()
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        reference = KeyedRef(value, self._forget)
        reference.key = key
        self.data[key] = reference

    def __delitem__(self, key: Any) -> None:
        if self.data.pop(key)() is None:
            raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return self.get(key) is not None

    def get(self, key: Any, default: Any = None) -> Any:
        reference = self.data.get(key)
        return default if reference is None or (value := reference()) is None else value

    def items(self) -> Any:
        for key, reference in self.data.copy().items():
            if (value := reference()) is not None:
                yield key, value

    def popitem(self) -> tuple[Any, Any]:
        while True:
            key, reference = self.data.popitem()
            if (value := reference()) is not None:
                return key, value

    def valuerefs(self) -> list[Any]:
        run_callbacks()
        return list(self.data.values())

    def itervaluerefs(self) -> Iterator[Any]:
        return iter(self.valuerefs())

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return type(self)((deepcopy(key, memo), value) for key, value in self.items())


class WeakKeyDictionary(_WeakDictionary):
    __module__ = "weakref"

    def __init__(self, dict: Any = None) -> None:
        data = self.data = {}
        self._forget = lambda dead: data.pop(dead, None)
        self.update(() if dict is None else dict)

    def __getitem__(self, key: Any) -> Any:
        return self.data[ref(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        # The dict keeps the key that it has, and one without a callback is cheaper to get.
        shared = ref(key)
        self.data[shared if shared in self.data else ref(key, self._forget)] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[ref(key)]

    def __contains__(self, key: object) -> bool:
        return _has(self.data, key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self.data.get(ref(key), default)

    def items(self) -> Any:
        for reference, value in self.data.copy().items():
            if (key := reference()) is not None:
                yield key, value

    def popitem(self) -> tuple[Any, Any]:
        while True:
            reference, value = self.data.popitem()
            if (key := reference()) is not None:
                return key, value

    def keyrefs(self) -> list[Any]:
        run_callbacks()
        return list(self.data)

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return type(self)((key, deepcopy(value, memo)) for key, value in self.items())


def _has(references: Any, item: object) -> bool:
    try:
        reference = ref(item)
    except TypeError:
        return False
    return reference in references


class WeakSet(MutableSet):  # type: ignore[type-arg]
    __module__ = "_weakrefset"

    def __init__(self, data: Any = None) -> None:
        self.data: set[Any] = set()
        self._forget = self.data.discard
        self.update(() if data is None else data)

    def __len__(self) -> int:
        run_callbacks()
        return len(self.data)

    def __iter__(self) -> Iterator[Any]:
        return (item for reference in list(self.data) if (item := reference()) is not None)

    def __contains__(self, item: object) -> bool:
        return _has(self.data, item)

    def __repr__(self) -> str:
        return repr(self.data)

    def __reduce__(self) -> Any:
        return type(self), (list(self),)

    def add(self, item: Any) -> None:
        self.data.add(ref(item, self._forget))

    def discard(self, item: Any) -> None:
        self.data.discard(ref(item))

    def remove(self, item: Any) -> None:
        self.data.remove(ref(item))

    def pop(self) -> Any:
        while self.data:
            if (item := self.data.pop()()) is not None:
                return item
        raise KeyError("pop from empty WeakSet")

    def clear(self) -> None:
        self.data.clear()

    def copy(self) -> Any:
        return type(self)(self)

    def update(self, other: Any) -> None:
        for item in other:
            self.add(item)

    def union(self, other: Any) -> Any:
        return self | set(other)

    def intersection(self, other: Any) -> Any:
        return self & set(other)

    def difference(self, other: Any) -> Any:
        return self - set(other)

    def symmetric_difference(self, other: Any) -> Any:
        return self ^ set(other)

    def intersection_update(self, other: Any) -> None:
        self.__iand__(set(other))

    def difference_update(self, other: Any) -> None:
        self.__isub__(set(other))

    def symmetric_difference_update(self, other: Any) -> None:
        self.__ixor__(set(other))

    def issubset(self, other: Any) -> bool:
        return self <= set(other)

    def issuperset(self, other: Any) -> bool:
        return self >= set(other)
