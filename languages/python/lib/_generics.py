"""What `list[int]`, `int | str` and the syntax for type parameters need at run time."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

NoneType = type(None)


def type_repr(value: Any) -> str:
    """Writes a value as it appears among type arguments."""
    if value is ...:
        return "..."
    if type(value) is list:
        return f"[{', '.join(map(type_repr, value))}]"
    if hasattr(value, "__qualname__") and not (
        hasattr(value, "__origin__") and hasattr(value, "__args__")
    ):
        module = getattr(value, "__module__", None)
        if module is not None:
            return str(
                value.__qualname__ if module == "builtins" else f"{module}.{value.__qualname__}"
            )
    return repr(value)


def parameters_of(args: Iterable[Any]) -> tuple[Any, ...]:
    """Gives the type variables in `args`, in order of first appearance."""
    found: list[Any] = []
    for arg in args:
        if isinstance(arg, type):
            continue
        if hasattr(arg, "__typing_subst__"):
            inner: tuple[Any, ...] = (arg,)
        elif isinstance(arg, (tuple, list)):
            inner = parameters_of(arg)
        else:
            inner = getattr(arg, "__parameters__", ())
        found += [each for each in inner if each not in found]
    return tuple(found)


def _substituted(alias: Any, item: Any) -> tuple[Any, ...]:
    from _typevars import bind, substitute

    return substitute(alias.__args__, bind(alias, item))


_NOT_FORWARDED = ("__bases__", "__copy__", "__deepcopy__", "_origin", "_args", "_unpacked")


class GenericAlias:
    """A class with type arguments, such as `list[int]`."""

    __module__ = "types"
    __slots__ = ("__weakref__", "_args", "_origin", "_unpacked")

    def __new__(cls, origin: Any, args: Any, /) -> Any:
        self: Any = object.__new__(cls)
        self._origin = origin
        self._args = args if isinstance(args, tuple) else (args,)
        self._unpacked = False
        return self

    @property
    def __origin__(self) -> Any:
        return self._origin

    @property
    def __args__(self) -> Any:
        return self._args

    @property
    def __unpacked__(self) -> Any:
        return self._unpacked

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return parameters_of(self._args)

    @property
    def __typing_unpacked_tuple_args__(self) -> Any:
        return self._args if self._unpacked and self._origin is tuple else None

    def __getattr__(self, name: str) -> Any:
        if name in _NOT_FORWARDED:
            raise AttributeError(f"'types.GenericAlias' object has no attribute {name!r}")
        return getattr(self._origin, name)

    def __dir__(self) -> list[str]:
        return sorted({*dir(self._origin), "__args__", "__origin__", "__parameters__"})

    def __repr__(self) -> str:
        args = ", ".join(map(type_repr, self._args)) or "()"
        return f"{'*' if self._unpacked else ''}{type_repr(self._origin)}[{args}]"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GenericAlias):
            return NotImplemented
        mine = self._origin, self._args, self._unpacked
        return mine == (other._origin, other._args, other._unpacked)

    def __hash__(self) -> int:
        return hash((self._origin, self._args))

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return instantiate(self, self._origin, args, kwargs)

    def __getitem__(self, item: Any) -> Any:
        alias: Any = GenericAlias(self._origin, _substituted(self, item))
        alias._unpacked = self._unpacked
        return alias

    def __iter__(self) -> Iterator[Any]:
        starred: Any = GenericAlias(self._origin, self._args)
        starred._unpacked = True
        return iter((starred,))

    def __mro_entries__(self, bases: object) -> tuple[Any, ...]:
        return (self._origin,)

    def __or__(self, other: Any) -> Any:
        return union(self, other)

    def __ror__(self, other: Any) -> Any:
        return union(other, self)

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError("isinstance() argument 2 cannot be a parameterized generic")

    def __subclasscheck__(self, cls: type) -> bool:
        raise TypeError("issubclass() argument 2 cannot be a parameterized generic")

    def __reduce__(self) -> tuple[Any, ...]:
        if self._unpacked:
            return next, (iter(GenericAlias(self._origin, self._args)),)
        return type(self), (self._origin, self._args)


def instantiate(alias: Any, origin: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Calls the class behind an alias, and records the alias in the instance if it can."""
    instance = origin(*args, **kwargs)
    try:
        instance.__orig_class__ = alias
    except AttributeError, TypeError:
        pass
    return instance


class Union:
    """A choice of types, such as `int | str`."""

    __module__ = "typing"
    __slots__ = ("__weakref__", "_args")

    def __new__(cls, *args: object, **kwargs: object) -> Any:
        raise TypeError("cannot create 'typing.Union' instances")

    def __class_getitem__(cls, item: Any) -> Any:
        args = item if isinstance(item, tuple) else (item,)
        if not args:
            raise TypeError("Cannot take a Union of no types.")
        if not all(map(_is_operand, args)):
            from _typevars import as_type

            args = tuple(
                [as_type(arg, "Union[arg, ...]: each arg must be a type.") for arg in args]
            )
        return _join(args)

    @property
    def __args__(self) -> Any:
        return self._args

    @property
    def __origin__(self) -> type:
        return Union

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return parameters_of(self._args)

    def __getattr__(self, name: str) -> Any:
        if name in ("__name__", "__qualname__"):
            return "Union"
        raise AttributeError(f"'typing.Union' object has no attribute {name!r}")

    def __repr__(self) -> str:
        return " | ".join(["None" if arg is NoneType else type_repr(arg) for arg in self._args])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Union):
            return NotImplemented
        return len(self._args) == len(other._args) and all(arg in other._args for arg in self._args)

    def __hash__(self) -> int:
        return hash(frozenset(self._args))

    def __getitem__(self, item: Any) -> Any:
        return Union.__class_getitem__(_substituted(self, item))

    def __or__(self, other: Any) -> Any:
        return Union.__class_getitem__((self, other))

    def __ror__(self, other: Any) -> Any:
        return Union.__class_getitem__((other, self))

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._args)

    def __subclasscheck__(self, cls: type) -> bool:
        return issubclass(cls, self._args)

    def __mro_entries__(self, bases: object) -> Any:
        raise TypeError(f"Cannot subclass {self!r}")

    def __reduce__(self) -> tuple[Any, ...]:
        return _join, (self._args,)


def _is_operand(value: object) -> bool:
    return (
        value is None
        or isinstance(value, (type, GenericAlias, Union))
        or type(value).__name__ in ("TypeAliasType", "sentinel")
    )


def _join(args: tuple[Any, ...]) -> Any:
    members: list[Any] = []
    for arg in args:
        for each in arg._args if type(arg) is Union else (NoneType if arg is None else arg,):
            if each not in members:
                members.append(each)
    if len(members) == 1:
        return members[0]
    joined: Any = object.__new__(Union)
    joined._args = tuple(members)
    return joined


def union(a: Any, b: Any) -> Any:
    """Computes `a | b`, or NotImplemented unless both are types."""
    if _is_operand(a) and _is_operand(b) and (a is not None or b is not None):
        return _join((a, b))
    return NotImplemented


def type_parameter(kind: str, name: str, bound: Any, default: Any) -> Any:
    """Makes the `T` of `def f[T]`; `bound` and `default` are None or compute their value."""
    import _typevars

    return getattr(_typevars, kind)._from_syntax(name, bound, default)


def type_alias(name: str, type_params: Any, compute_value: Any, module: str | None) -> Any:
    """Runs a `type` statement."""
    from _typevars import TypeAliasType

    return TypeAliasType._from_syntax(name, type_params or (), compute_value, module)


def generic_base(type_params: Iterable[Any]) -> Any:
    """Gives the implicit base of `class C[T]`."""
    import typing

    from _typevars import unpacked

    generic: Any = typing.Generic
    return generic[unpacked(type_params)]
