"""A dict whose keys can be moved to either end."""

from . import _MISSING, _show_once
from ._views import odict_items, odict_keys, odict_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self


class _Order:
    """The order of the keys once one has been moved to the front, which a dict cannot do."""

    # The order is `front` reversed, then `back`, then the keys stored since the last catch_up.
    __slots__ = ("back", "front", "owner")

    def __init__(self, owner: dict[Any, Any]) -> None:
        self.owner = owner
        self.front: dict[Any, None] = {}
        self.back = dict.fromkeys(dict.keys(owner))

    def catch_up(self) -> None:
        unseen = dict.__len__(self.owner) - len(self.front) - len(self.back)
        if unseen:
            newest = dict.__reversed__(self.owner)
            for key in reversed([next(newest) for _ in range(unseen)]):
                self.back[key] = None

    def remove(self, key: Any) -> None:
        self.catch_up()
        if key in self.front:
            del self.front[key]
        else:
            del self.back[key]

    def forward(self) -> Iterator[Any]:
        self.catch_up()
        return self._walk(self.front, self.back)

    def backward(self) -> Iterator[Any]:
        self.catch_up()
        return self._walk(self.back, self.front)

    def _walk(self, near: dict[Any, None], far: dict[Any, None]) -> Iterator[Any]:
        size = dict.__len__(self.owner)
        for part in reversed(near), iter(far):
            for key in part:
                yield key
                if dict.__len__(self.owner) != size:
                    raise RuntimeError("OrderedDict mutated during iteration")


class OrderedDict(dict):
    """A dict whose keys can be moved to either end, and whose equality heeds their order."""

    __module__ = "collections"
    # While this is None, the dict's own order is the order.
    if TYPE_CHECKING:
        _moved_order: Any
    _moved_order = None

    def __init__(self, other: Any = _MISSING, /, **kwds: Any) -> None:
        if other is not _MISSING:
            OrderedDict.update(self, other)
        if kwds:
            OrderedDict.update(self, kwds)

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        if type(self) is OrderedDict:
            dict.update(self, other.items() if isinstance(other, OrderedDict) else other)
        elif hasattr(other, "keys"):
            for key in other.keys():  # noqa: SIM118
                self[key] = other[key]
        else:
            for key, value in other:
                self[key] = value
        for key, value in kwds.items():
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def __delitem__(self, key: Any) -> None:
        if self._moved_order is not None:
            self._moved_order.remove(key)
        dict.__delitem__(self, key)

    def pop(self, key: Any, default: Any = _MISSING) -> Any:
        if self._moved_order is not None and dict.__contains__(self, key):
            self._moved_order.remove(key)
        return dict.pop(self, key) if default is _MISSING else dict.pop(self, key, default)

    def popitem(self, last: bool = True) -> tuple[Any, Any]:
        """Removes and returns the last pair, or the first."""
        if not self:
            raise KeyError("dictionary is empty")
        order = self._moved_order
        if order is not None:
            key = next(order.backward() if last else order.forward())
            order.remove(key)
        elif last:
            return dict.popitem(self)
        else:
            key = next(dict.__iter__(self))
        return key, dict.pop(self, key)

    def move_to_end(self, key: Any, last: bool = True) -> None:
        """Moves a key to the end, or to the front."""
        order = self._moved_order
        if order is None:
            if last:
                dict.__setitem__(self, key, dict.pop(self, key))
                return
            order = self.__dict__["_moved_order"] = _Order(self)
        order.remove(key)
        (order.back if last else order.front)[key] = None

    def clear(self) -> None:
        dict.clear(self)
        if self._moved_order is not None:
            del self.__dict__["_moved_order"]

    def __iter__(self) -> Iterator[Any]:
        return dict.__iter__(self) if self._moved_order is None else self._moved_order.forward()

    def __reversed__(self) -> Iterator[Any]:
        return (
            dict.__reversed__(self) if self._moved_order is None else self._moved_order.backward()
        )

    def keys(self) -> Any:
        return odict_keys(self, dict.keys(self))

    def values(self) -> Any:
        return odict_values(self, dict.values(self))

    def items(self) -> Any:
        return odict_items(self, dict.items(self))

    def copy(self) -> Self:
        made = type(self)()
        OrderedDict.update(made, self)
        return made

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None) -> Any:
        made = cls()
        OrderedDict.update(made, dict.fromkeys(iterable, value))
        return made

    def __eq__(self, other: object) -> bool:
        equal = dict.__eq__(self, other)
        if equal is True and isinstance(other, OrderedDict):
            return list(self) == list(other)
        return equal

    def __ne__(self, other: object) -> bool:
        equal = OrderedDict.__eq__(self, other)
        return equal if equal is NotImplemented else not equal

    def __or__(self, other: Any) -> Any:
        return type(self)(self).__ior__(other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(other).__ior__(self) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Self:
        OrderedDict.update(self, other)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in self.__dict__.items() if name != "_moved_order"}
        return type(self), (), state or None, None, iter(self.items())

    def __repr__(self) -> str:
        name = type(self).__name__
        return _show_once(self, lambda: f"{name}({dict(self.items())!r})") if self else f"{name}()"
