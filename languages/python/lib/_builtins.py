"""The built-ins that are written in Python and loaded when they are first named."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class frozendict:
    """A mapping that cannot be changed, and so can be hashed."""

    __module__ = "builtins"
    __match_kind__ = "mapping"
    __slots__ = ("__hashed", "__items")
    __hashed: int | None
    __items: dict[Any, Any]

    def __new__(cls, /, *args: Any, **named: Any) -> Any:
        if len(args) > 1:
            raise TypeError(f"frozendict expected at most 1 argument, got {len(args)}")
        if args and type(args[0]) is frozendict:
            if cls is frozendict and not named:
                return args[0]
            args = (args[0].__items,)
        self = object.__new__(cls)
        self.__items = dict(*args, **named)
        self.__hashed = None
        return self

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None, /) -> Any:
        return cls(dict.fromkeys(iterable, value))

    def __class_getitem__(cls, item: Any) -> Any:
        from _generics import GenericAlias

        return GenericAlias(cls, item)

    def __getitem__(self, key: Any, /) -> Any:
        return self.__items[key]

    def __contains__(self, key: object, /) -> bool:
        return key in self.__items

    def __len__(self) -> int:
        return len(self.__items)

    def __iter__(self) -> Any:
        return iter(self.__items)

    def __reversed__(self) -> Any:
        return reversed(self.__items)

    def get(self, key: Any, default: Any = None, /) -> Any:
        return self.__items.get(key, default)

    def keys(self) -> Any:
        return self.__items.keys()

    def values(self) -> Any:
        return self.__items.values()

    def items(self) -> Any:
        return self.__items.items()

    def copy(self) -> Any:
        return self if type(self) is frozendict else frozendict(self.__items)

    def __hash__(self) -> int:
        if self.__hashed is None:
            # An unhashable value is reported as itself, not as a set's element.
            for value in self.__items.values():
                hash(value)
            self.__hashed = hash(frozenset(self.__items.items()))
        return self.__hashed

    def __eq__(self, other: object) -> bool:
        if isinstance(other, frozendict):
            return self.__items == other.__items
        return self.__items == other if isinstance(other, dict) else NotImplemented

    def __or__(self, other: Any) -> Any:
        if isinstance(other, frozendict):
            other = other.__items
        return frozendict({**self.__items, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return {**other, **self.__items} if isinstance(other, dict) else NotImplemented

    def __reduce__(self) -> Any:
        return type(self), (self.__items.copy(),), getattr(self, "__dict__", None) or None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__items or ''})"


# If `collections.abc` is imported later, it does this itself.
if "collections.abc" in sys.modules:
    sys.modules["collections.abc"].Mapping.register(frozendict)


class _Home(str):
    """The `__module__` of `sentinel` itself, which gives each sentinel's own."""

    __slots__ = ()

    def __get__(self, instance: Any, owner: object = None) -> Any:
        return str(self) if instance is None else instance._module

    def __set__(self, instance: Any, module: object) -> None:
        instance._module = module


class sentinel:
    """A unique object with a name."""

    __module__ = _Home("builtins")
    __slots__ = ("_module", "_name", "_shown")

    def __init__(self, name: str, /, *, repr: str | None = None) -> None:
        if not isinstance(name, str):
            raise TypeError(f"sentinel() argument 1 must be str, not {type(name).__name__}")
        if repr is not None and not isinstance(repr, str):
            found = type(repr).__name__
            raise TypeError(f"sentinel() argument 'repr' must be str or None, not {found}")
        self._name = name
        self._shown = name if repr is None else repr
        self._module = sys._getframemodulename(1)

    def __init_subclass__(cls) -> None:
        raise TypeError("type 'sentinel' is not an acceptable base type")

    @property
    def __name__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return self._shown

    def __reduce__(self) -> str:
        return self._name

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self

    def __or__(self, other: Any) -> Any:
        from _generics import union

        return union(self, other)

    def __ror__(self, other: Any) -> Any:
        from _generics import union

        return union(other, self)
