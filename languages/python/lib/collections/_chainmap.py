"""Several mappings seen as one."""

from . import _MISSING, _show_once
from .abc import Mapping, MutableMapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self


class ChainMap(MutableMapping):
    """Looks keys up in several mappings in turn, and writes to the first."""

    __module__ = "collections"

    def __init__(self, *maps: Any) -> None:
        self.maps = list(maps) or [{}]

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: Any) -> Any:
        for mapping in self.maps:
            if type(mapping) is dict:
                if key in mapping:
                    return mapping[key]
            else:
                try:
                    return mapping[key]
                except KeyError:
                    pass
        return self.__missing__(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def __contains__(self, key: Any) -> bool:
        for mapping in self.maps:
            if key in mapping:
                return True
        return False

    def __len__(self) -> int:
        return len(set().union(*self.maps))

    def __iter__(self) -> Iterator[Any]:
        keys: dict[Any, Any] = {}
        for mapping in reversed(self.maps):
            keys.update(mapping if type(mapping) is dict else dict.fromkeys(mapping))
        return iter(keys)

    def __bool__(self) -> bool:
        return any(self.maps)

    def __repr__(self) -> str:
        return _show_once(self, lambda: f"{type(self).__name__}({', '.join(map(repr, self.maps))})")

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None, /) -> Self:
        return cls(dict.fromkeys(iterable, value))

    def copy(self) -> Self:
        """Copies the first mapping, and shares the others."""
        return type(self)(self.maps[0].copy(), *self.maps[1:])

    __copy__ = copy

    def new_child(self, m: Any = None, **kwargs: Any) -> Self:
        """Makes a chain with one more mapping in front."""
        if m is None:
            m = kwargs
        elif kwargs:
            m.update(kwargs)
        return type(self)(m, *self.maps)

    @property
    def parents(self) -> Self:
        """The chain without its first mapping."""
        return type(self)(*self.maps[1:])

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        try:
            del self.maps[0][key]
        except KeyError:
            raise KeyError(f"Key not found in the first mapping: {key!r}") from None

    def pop(self, key: Any, default: Any = _MISSING) -> Any:
        try:
            return self.maps[0].pop(key)
        except KeyError:
            if default is _MISSING:
                raise KeyError(f"Key not found in the first mapping: {key!r}") from None
            return default

    def popitem(self) -> tuple[Any, Any]:
        try:
            return self.maps[0].popitem()
        except KeyError:
            raise KeyError("No keys found in the first mapping.") from None

    def clear(self) -> None:
        self.maps[0].clear()

    def __ior__(self, other: Any) -> Self:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        if not isinstance(other, Mapping):
            return NotImplemented
        merged = dict(other.items())
        for mapping in reversed(self.maps):
            merged.update(mapping)
        return type(self)(merged)
