"""The views of an OrderedDict."""

from . import _show_once

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class _View:
    __slots__ = ("_native", "_owner")

    def __init__(self, owner: Any, native: Any) -> None:
        self._owner = owner
        self._native = native

    def _project(self, keys: Iterator[Any]) -> Iterator[Any]:
        return keys

    def __iter__(self) -> Iterator[Any]:
        order = self._owner._moved_order
        return iter(self._native) if order is None else self._project(order.forward())

    def __reversed__(self) -> Iterator[Any]:
        order = self._owner._moved_order
        return reversed(self._native) if order is None else self._project(order.backward())

    def __len__(self) -> int:
        return len(self._native)

    def __contains__(self, item: Any) -> bool:
        return item in self._native

    def __repr__(self) -> str:
        return _show_once(self, lambda: f"{type(self).__name__}({list(self)!r})")

    @property
    def mapping(self) -> Any:
        return self._native.mapping


def _native_operator(name: str) -> Any:
    def method(self: Any, other: Any) -> Any:
        return getattr(self._native, name)(other._native if isinstance(other, _View) else other)

    return method


class _SetView(_View):
    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]


for _name in "eq", "ne", "lt", "le", "gt", "ge":
    setattr(_SetView, f"__{_name}__", _native_operator(f"__{_name}__"))
for _name in "and", "or", "sub", "xor":
    setattr(_SetView, f"__{_name}__", _native_operator(f"__{_name}__"))
    setattr(_SetView, f"__r{_name}__", _native_operator(f"__r{_name}__"))
_SetView.isdisjoint = _native_operator("isdisjoint")  # type: ignore[attr-defined]


class odict_keys(_SetView):
    __module__ = "builtins"
    __slots__ = ()


class odict_items(_SetView):
    __module__ = "builtins"
    __slots__ = ()

    def _project(self, keys: Iterator[Any]) -> Iterator[Any]:
        return ((key, dict.__getitem__(self._owner, key)) for key in keys)


class odict_values(_View):
    __module__ = "builtins"
    __slots__ = ()

    def _project(self, keys: Iterator[Any]) -> Iterator[Any]:
        return (dict.__getitem__(self._owner, key) for key in keys)
