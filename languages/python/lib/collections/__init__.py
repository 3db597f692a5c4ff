"""Container types beyond the built-in ones."""

from _collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

    from ._chainmap import ChainMap
    from ._counter import Counter
    from ._namedtuple import namedtuple
    from ._ordered import OrderedDict
    from ._user import UserDict, UserList, UserString

__all__ = [
    "ChainMap", "Counter", "OrderedDict", "UserDict", "UserList", "UserString", "defaultdict",
    "deque", "namedtuple",
]  # fmt: skip

# These parts are compiled only when a program asks for them.
_PARTS = {
    "ChainMap": "_chainmap",
    "Counter": "_counter",
    "OrderedDict": "_ordered",
    "UserDict": "_user",
    "UserList": "_user",
    "UserString": "_user",
    "namedtuple": "_namedtuple",
}
_MISSING: Any = object()
_showing: set[int] = set()


def __getattr__(name: str) -> Any:
    if name == "abc":
        return __import__("collections.abc", fromlist=["Sized"])
    if name not in _PARTS:
        raise AttributeError(f"module 'collections' has no attribute {name!r}")
    part = __import__(f"collections.{_PARTS[name]}", fromlist=[name])
    value = globals()[name] = getattr(part, name)
    return value


def _show_once(container: object, show: Any) -> str:
    if id(container) in _showing:
        return "..."
    _showing.add(id(container))
    try:
        return show()
    finally:
        _showing.discard(id(container))


class defaultdict(dict):
    """A dict that calls a factory to make the value of a missing key."""

    __slots__ = ("default_factory",)

    def __init__(self, factory: Any = None, items: Any = _MISSING, /, **kwargs: Any) -> None:
        if factory is not None and not callable(factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = factory
        if items is not _MISSING:
            dict.update(self, items)
        if kwargs:
            dict.update(self, kwargs)

    def __missing__(self, key: Any) -> Any:
        try:
            factory = self.default_factory
        except AttributeError:  # A subclass did not call __init__.
            factory = None
        if factory is None:
            raise KeyError(key)
        return dict.setdefault(self, key, factory())

    def __repr__(self) -> str:
        factory = getattr(self, "default_factory", None)
        shown = _show_once(factory, lambda: repr(factory))
        return f"{type(self).__name__}({shown}, {dict.__repr__(self)})"

    def copy(self) -> Self:
        return type(self)(self.default_factory, self)

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        factory = getattr(self, "default_factory", None)
        return type(self), () if factory is None else (factory,), None, None, iter(self.items())

    def __or__(self, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        merged = type(self)(self.default_factory, self)
        dict.update(merged, other)
        return merged

    def __ror__(self, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        merged = type(self)(self.default_factory, other)
        dict.update(merged, self)
        return merged
