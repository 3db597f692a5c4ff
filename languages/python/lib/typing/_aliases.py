"""Special forms, subscripted generics and the class Generic."""

import sys

from _generics import GenericAlias, instantiate, parameters_of, type_repr
from _typevars import (
    ParamSpec,
    TypeVar,
    TypeVarTuple,
    Unionable,
    as_type,
    bind,
    flattened,
    is_parameter_list,
    substitute,
    unpacked,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_BAD_ARGUMENT = "Parameters to generic types must be types."
_MAX_REMEMBERED = 256


def as_tuple(item: Any) -> tuple[Any, ...]:
    return item if isinstance(item, tuple) else (item,)


def _remembering(subscript: Any) -> Any:
    """Makes a `__getitem__` give the same result again for the very same arguments."""
    known: dict[Any, tuple[Any, Any, Any]] = {}

    def __getitem__(self: Any, item: Any) -> Any:
        # What is equal may still be shown differently. An entry keeps the objects of its key alive.
        key = (id(self), *map(id, item), None) if type(item) is tuple else (id(self), id(item))
        entry = known.get(key)
        if entry is None:
            entry = subscript(self, item), self, item
            if len(known) >= _MAX_REMEMBERED:
                known.clear()
            if not any(isinstance(part, list) for part in as_tuple(item)):
                known[key] = entry
        return entry[0]

    return __getitem__


class _SpecialForm(Unionable):
    """A name such as Optional or Never, with the function that handles its subscript."""

    __module__ = "typing"

    def __init__(self, name: str, subscript: Any = None) -> None:
        self._name = self.__name__ = self.__qualname__ = name
        self._subscript = subscript

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __reduce__(self) -> str:
        return self._name

    @_remembering
    def __getitem__(self, item: Any) -> Any:
        if self._subscript is None:
            raise TypeError(f"{self} is not subscriptable")
        return self._subscript(self, item)

    def __iter__(self) -> Any:
        raise TypeError("'_SpecialForm' object is not iterable")

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if self._name == "TypeForm" and len(args) == 1:
            return args[0]
        raise TypeError(f"Cannot instantiate {self!r}")

    def __mro_entries__(self, bases: object) -> Any:
        raise TypeError(f"Cannot subclass {self!r}")

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError(f"{self} cannot be used with isinstance()")

    def __subclasscheck__(self, cls: type) -> bool:
        raise TypeError(f"{self} cannot be used with issubclass()")

    def _check_as_argument(self) -> None:
        if self._subscript is not None:
            raise TypeError(f"Plain {self} is not valid as type argument")


class _Alias(Unionable):
    _name = None  # type: Any

    def __getattr__(self, name: str) -> Any:
        if name in ("__name__", "__qualname__"):
            return self._name or self.__origin__.__name__
        if name.startswith("__") and name.endswith("__"):
            raise AttributeError(name)
        return getattr(self.__origin__, name)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if self._name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type"):
            raise TypeError(
                f"Type {self._name} cannot be instantiated; use {self.__origin__.__name__}() instead"
            )
        return instantiate(self, self.__origin__, args, kwargs)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        origin = self.__origin__
        if isinstance(origin, _SpecialForm):
            raise TypeError(f"Cannot subclass {self!r}")
        later = bases[[base is self for base in bases].index(True) + 1 :]
        if origin is Generic:
            protocol = any(_is_protocol_root(base) for base in bases)
            return () if protocol or any(isinstance(base, _Alias) for base in later) else (Generic,)
        if self._name is None:
            return (origin,)
        entries = () if origin in bases else (origin,)
        for base in later:
            base = base.__origin__ if isinstance(base, GenericAlias) else base
            if isinstance(base, _Alias) or (isinstance(base, type) and issubclass(base, Generic)):
                return entries
        return (*entries, Generic)


def _is_protocol_root(value: Any) -> bool:
    return isinstance(value, type) and "_is_protocol_root" in value.__dict__


class _SpecialGenericAlias(_Alias):
    """A name such as List, whose class is imported only when it is needed."""

    __module__ = "typing"

    def __init__(self, name: str, home: str, original: str, arity: int, defaults: Any = ()) -> None:
        self._name = name
        self._home = home
        self._original = original
        self._arity = arity
        self._defaults = defaults

    def __getattr__(self, name: str) -> Any:
        if name != "__origin__":
            return super().__getattr__(name)
        __import__(self._home)
        self.__origin__ = getattr(sys.modules[self._home], self._original)
        return self.__origin__

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __reduce__(self) -> Any:
        return self._name

    def __iter__(self) -> Any:
        raise TypeError("'_SpecialGenericAlias' object is not iterable")

    @_remembering
    def __getitem__(self, item: Any) -> Any:
        if self._name == "Callable":
            return self._callable(item)
        args = tuple([as_type(arg, _BAD_ARGUMENT) for arg in as_tuple(item)])
        if self._name != "Tuple":
            if not self._arity:
                raise TypeError(f"{self} is not a generic class")
            least = self._arity - len(self._defaults)
            if not least <= len(args) <= self._arity:
                few = len(args) < least
                expected = f"at least {least}" if self._defaults else least
                raise TypeError(
                    f"Too {'few' if few else 'many'} arguments for {self}; "
                    f"actual {len(args)}, expected {expected}"
                )
            args += self._defaults[len(args) - least :]
        return _GenericAlias(self.__origin__, args, self._name)

    def _callable(self, item: Any) -> Any:
        if not isinstance(item, tuple) or len(item) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        taken = item[0] if isinstance(item[0], (list, tuple)) else (item[0],)
        result = as_type(item[1], "Callable[args, result]: result must be a type.")
        return _CallableGenericAlias(self.__origin__, (*map(as_type, taken), result), self._name)

    def __instancecheck__(self, instance: object) -> bool:
        return issubclass(type(instance), self.__origin__)

    def __subclasscheck__(self, cls: Any) -> bool:
        if isinstance(cls, _GenericAlias):
            raise TypeError("issubclass() arg 1 must be a class")
        return issubclass(cls.__origin__ if isinstance(cls, _Alias) else cls, self.__origin__)


class _GenericAlias(_Alias):
    """A generic class or a special form with its arguments."""

    __module__ = "typing"

    def __init__(self, origin: Any, args: tuple[Any, ...], name: str | None = None) -> None:
        self._name = name
        self.__origin__ = origin
        self.__args__ = args
        self.__parameters__ = parameters_of(args)

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return type(self)(self.__origin__, args, self._name)

    def __getitem__(self, item: Any) -> Any:
        if self.__origin__ is Generic or _is_protocol_root(self.__origin__):
            raise TypeError(f"Cannot subscript already-subscripted {self}")
        return self.copy_with(substitute(self.__args__, bind(self, item)))

    def _key(self) -> object:
        return self.__origin__, self.__args__

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, _GenericAlias) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        name = f"typing.{self._name}" if self._name else type_repr(self.__origin__)
        args = [type_repr(list(arg) if type(arg) is tuple else arg) for arg in self.__args__]
        return f"{name}[{', '.join(args) or '()'}]"

    def __iter__(self) -> Iterator[Any]:
        return iter((Unpack[self],))

    def __reduce__(self) -> Any:
        return type(self), (self.__origin__, self.__args__, self._name)

    def __instancecheck__(self, instance: object) -> bool:
        return self.__subclasscheck__(type(instance))

    def __subclasscheck__(self, cls: type) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")

    def _check_as_argument(self) -> None:
        origin = self.__origin__
        if origin is Generic or origin is ClassVar or origin is Final or _is_protocol_root(origin):
            raise TypeError(f"{self} is not valid as type argument")


def callable_arguments(args: tuple[Any, ...]) -> tuple[Any, Any]:
    """Gives the parameters and the result of a Callable from its flat arguments."""
    if len(args) == 2 and is_parameter_list(args[0]):
        return args[0], args[1]
    return list(args[:-1]), args[-1]


class _CallableGenericAlias(_GenericAlias):
    __module__ = "typing"

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return super().copy_with((*args[0], args[1]) if type(args[0]) is tuple else args)

    def __repr__(self) -> str:
        taken, result = callable_arguments(self.__args__)
        return f"typing.Callable[{type_repr(taken)}, {type_repr(result)}]"


class _ConcatenateGenericAlias(_GenericAlias):
    __module__ = "typing"

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        if type(args[-1]) is tuple:
            return (*args[:-1], *args[-1])
        if isinstance(args[-1], _ConcatenateGenericAlias):
            args = (*args[:-1], *args[-1].__args__)
        return super().copy_with(args)


class _LiteralGenericAlias(_GenericAlias):
    __module__ = "typing"

    def _key(self) -> object:
        return frozenset([(type(arg), arg) for arg in self.__args__])


class _UnpackGenericAlias(_GenericAlias):
    __module__ = "typing"

    @property
    def __typing_is_unpacked_typevartuple__(self) -> bool:
        return type(self.__args__[0]) is TypeVarTuple

    @property
    def __typing_unpacked_tuple_args__(self) -> Any:
        inner = self.__args__[0]
        return inner.__args__ if getattr(inner, "__origin__", None) is tuple else None


class _AnnotatedAlias(_GenericAlias):
    __module__ = "typing"

    def __init__(self, origin: Any, metadata: tuple[Any, ...]) -> None:
        if isinstance(origin, _AnnotatedAlias):
            origin, metadata = origin.__origin__, origin.__metadata__ + metadata
        super().__init__(origin, (origin,), "Annotated")
        self.__metadata__: tuple[Any, ...] = metadata

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return _AnnotatedAlias(args[0], self.__metadata__)

    def _key(self) -> object:
        return self.__origin__, self.__metadata__, "Annotated"

    def __repr__(self) -> str:
        return f"typing.Annotated[{type_repr(self.__origin__)}, {', '.join(map(repr, self.__metadata__))}]"

    def __reduce__(self) -> Any:
        return _AnnotatedAlias, (self.__origin__, self.__metadata__)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return (self.__origin__,)


def qualifier(form: _SpecialForm, item: Any) -> Any:
    """Subscripts a form that takes one type."""
    if type(item) is tuple:
        raise TypeError(f"{form} accepts only single type. Got {item!r}.")
    return (_UnpackGenericAlias if form is Unpack else _GenericAlias)(form, (as_type(item),))


ClassVar = _SpecialForm("ClassVar", qualifier)
Final = _SpecialForm("Final", qualifier)
Unpack = _SpecialForm("Unpack", qualifier)


def _declaration(cls: Any, args: tuple[Any, ...]) -> _GenericAlias:
    """Checks and makes `Generic[...]` or `Protocol[...]`."""
    if not args:
        raise TypeError(f"Parameter list to {cls.__qualname__}[...] cannot be empty")
    for arg in args:
        starred = getattr(arg, "__typing_is_unpacked_typevartuple__", False)
        if not (starred or isinstance(arg, (TypeVar, ParamSpec))):
            raise TypeError(
                f"Parameters to {cls.__name__}[...] must all be type variables "
                "or parameter specification variables."
            )
    if len(set(args)) < len(args):
        raise TypeError(f"Parameters to {cls.__name__}[...] must all be unique")
    return _GenericAlias(cls, args)


def _class_parameters(bases: tuple[Any, ...]) -> tuple[Any, ...]:
    used = parameters_of(bases)
    optional = None
    for each in used:
        if each.has_default():
            optional = each
        elif optional is not None and type(each) is not TypeVarTuple:
            raise TypeError(
                f"Type parameter {each!r} without a default follows type parameter with a default"
            )
    lists = [
        base for base in bases if isinstance(base, _GenericAlias) and base.__origin__ is Generic
    ]
    if len(lists) > 1:
        raise TypeError("Cannot inherit from Generic[...] multiple times.")
    lists += [base for base in bases if _is_protocol_root(getattr(base, "__origin__", None))]
    if not lists:
        return used
    listed: tuple[Any, ...] = lists[0].__parameters__
    missing = ", ".join([str(each) for each in used if each not in listed])
    if missing:
        raise TypeError(
            f"Some type variables ({missing}) are not listed in "
            f"{lists[0].__name__}[{', '.join(map(str, unpacked(listed)))}]"
        )
    return listed


class Generic:
    """The base of generic classes."""

    __module__ = "typing"
    __slots__ = ()

    def __class_getitem__(cls: Any, item: Any) -> Any:
        if cls is Generic or _is_protocol_root(cls):
            return _declaration(cls, as_tuple(item))
        # `Box[int](...)` in a loop should not bind its arguments each time.
        key = (cls, item)
        plain = all(isinstance(arg, type) for arg in as_tuple(item))
        if plain and key in _subscripted:
            return _subscripted[key]
        alias = _GenericAlias(cls, flattened(cls.__parameters__, bind(cls, item)))
        if plain:
            if len(_subscripted) >= _CACHE_SIZE:
                _subscripted.clear()
            _subscripted[key] = alias
        return alias

    def __init_subclass__(cls: Any, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        written = cls.__dict__.get("__orig_bases__", cls.__bases__)
        if any(base is Generic for base in written) and not (
            _is_protocol_root(cls) or type(cls).__name__ == "_TypedDictMeta"
        ):
            raise TypeError("Cannot inherit from plain Generic")
        cls.__parameters__ = _class_parameters(written)


_CACHE_SIZE = 256
_subscripted: dict[object, _GenericAlias] = {}
