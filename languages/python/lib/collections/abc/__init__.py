"""Abstract base classes for containers."""

import builtins
from array import array

from .. import deque
from .._views import odict_items, odict_keys, odict_values
from ._containers import (
    ItemsView,
    KeysView,
    Mapping,
    MappingView,
    MutableMapping,
    MutableSequence,
    MutableSet,
    Sequence,
    Set,
    ValuesView,
)
from ._protocols import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Awaitable,
    Buffer,
    Callable,
    Collection,
    Container,
    Coroutine,
    Generator,
    Hashable,
    Iterable,
    Iterator,
    Reversible,
    Sized,
)

__all__ = [
    "AsyncGenerator", "AsyncIterable", "AsyncIterator", "Awaitable", "Buffer", "Callable",
    "Collection", "Container", "Coroutine", "Generator", "Hashable", "ItemsView", "Iterable",
    "Iterator", "KeysView", "Mapping", "MappingView", "MutableMapping", "MutableSequence",
    "MutableSet", "Reversible", "Sequence", "Set", "Sized", "ValuesView",
]  # fmt: skip


def _adopt(abstract: type, *classes: type) -> None:
    # This skips the checks of register(), which would slow the import.
    vars(abstract)["_abc_registry"].extend(classes)


def _register_built_ins() -> None:
    for name in __all__:
        globals()[name].__module__ = __name__
    empty: dict[object, object] = {}
    _adopt(Set, frozenset)
    _adopt(MutableSet, set)
    _adopt(Mapping, type(type.__dict__))
    _adopt(MutableMapping, dict)
    _adopt(KeysView, type(empty.keys()), odict_keys)
    _adopt(ItemsView, type(empty.items()), odict_items)
    _adopt(ValuesView, type(empty.values()), odict_values)
    _adopt(Sequence, tuple, str, bytes, range, memoryview)
    _adopt(MutableSequence, list, bytearray, deque, array)
    _adopt(Buffer, bytes, bytearray, memoryview)
    if "frozendict" in vars(builtins):
        _adopt(Mapping, vars(builtins)["frozendict"])


_register_built_ins()
