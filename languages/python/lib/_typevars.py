"""Type variables, `type` aliases and substitution: the part of typing that syntax reaches."""

import sys

from _generics import GenericAlias, NoneType, Union, union

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


class NoDefaultType:
    __module__ = "builtins"
    __slots__ = ()

    def __repr__(self) -> str:
        return "typing.NoDefault"

    def __reduce__(self) -> str:
        return "NoDefault"


NoDefault = NoDefaultType()


def as_type(value: Any, complaint: str | None = None, module: str | None = None) -> Any:
    """Turns None into its type and a string into a ForwardRef; with a complaint, checks it too."""
    if value is None:
        return NoneType
    if isinstance(value, str):
        from _forward import ForwardRef

        return ForwardRef(value, module=module)
    if complaint is not None:
        if type(value) is tuple:
            raise TypeError(f"{complaint} Got {value!r:.100}.")
        if type(value).__name__ in ("_SpecialForm", "_GenericAlias"):
            value._check_as_argument()
    return value


class Unionable:
    """Gives `|` to something that stands for a type."""

    __slots__ = ()

    def __or__(self, other: Any) -> Any:
        return Union.__class_getitem__((self, other))

    def __ror__(self, other: Any) -> Any:
        return Union.__class_getitem__((other, self))


class _Parameter(Unionable):
    def _setup(
        self,
        name: str,
        module: str | None,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        if not isinstance(name, str):
            kind = type(self).__name__.lower()
            raise TypeError(f"{kind}() argument 'name' must be str, not {type(name).__name__}")
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        if infer_variance and (covariant or contravariant):
            raise ValueError("Variance cannot be specified with infer_variance.")
        self.__name__ = name
        self.__module__ = module or "typing"
        self.__covariant__ = bool(covariant)
        self.__contravariant__ = bool(contravariant)
        self.__infer_variance__ = bool(infer_variance)
        self._bound = None if bound is None else as_type(bound, "Bound must be a type.")
        self._constraints: tuple[Any, ...] = ()
        self._default = default
        self._compute_bound: Any = None
        self._compute_default: Any = None

    @classmethod
    def _from_syntax(cls, name: str, bound: Any, default: Any) -> Any:
        self = object.__new__(cls)
        self._setup(name, None, infer_variance=True)
        self._compute_bound = bound
        self._compute_default = default
        return self

    def _resolve_bound(self) -> None:
        if self._compute_bound is not None:
            value = self._compute_bound()
            if type(value) is tuple:
                self._constraints = value
            else:
                self._bound = value
            self._compute_bound = None

    @property
    def __bound__(self) -> Any:
        self._resolve_bound()
        return self._bound

    @property
    def __default__(self) -> Any:
        if self._compute_default is not None:
            self._default = self._compute_default()
            self._compute_default = None
        return self._default

    def has_default(self) -> bool:
        return self._compute_default is not None or self._default is not NoDefault

    def __typing_subst__(self, arg: Any) -> Any:
        return as_type(arg, "Parameters to generic types must be types.")

    def __repr__(self) -> str:
        if self.__infer_variance__:
            return self.__name__
        return (
            "+" if self.__covariant__ else "-" if self.__contravariant__ else "~"
        ) + self.__name__

    def __reduce__(self) -> str:
        return self.__name__

    def __mro_entries__(self, bases: object) -> Any:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class TypeVar(_Parameter):
    """A variable that stands for one type."""

    __module__ = "typing"

    def __init__(self, name: str, *constraints: Any, **options: Any) -> None:
        self._setup(name, sys._getframemodulename(1), **options)
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and self._bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        self._constraints = constraints

    @property
    def __constraints__(self) -> tuple[Any, ...]:
        self._resolve_bound()
        return self._constraints


class TypeVarTuple(_Parameter):
    """A variable that stands for any number of types."""

    __module__ = "typing"

    def __init__(self, name: str, **options: Any) -> None:
        self._setup(name, sys._getframemodulename(1), **options)

    def __iter__(self) -> Iterator[Any]:
        import typing

        unpack: Any = typing.Unpack
        return iter((unpack[self],))


class _ParamSpecPart:
    _part = ""

    def __init__(self, origin: Any) -> None:
        self.__origin__ = origin

    def __repr__(self) -> str:
        return f"{self.__origin__.__name__}.{self._part}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.__origin__ == other.__origin__


class ParamSpecArgs(_ParamSpecPart):
    __module__ = "typing"
    _part = "args"


class ParamSpecKwargs(_ParamSpecPart):
    __module__ = "typing"
    _part = "kwargs"


class ParamSpec(_Parameter):
    """A variable that stands for the parameters of a callable."""

    __module__ = "typing"

    def __init__(self, name: str, **options: Any) -> None:
        self._setup(name, sys._getframemodulename(1), **options)

    @property
    def args(self) -> ParamSpecArgs:
        return ParamSpecArgs(self)

    @property
    def kwargs(self) -> ParamSpecKwargs:
        return ParamSpecKwargs(self)

    def __typing_subst__(self, arg: Any) -> Any:
        return tuple(map(as_type, arg)) if isinstance(arg, (list, tuple)) else as_type(arg)


class TypeAliasType:
    """What a `type` statement makes."""

    __module__ = "typing"

    def __init__(self, name: str, value: Any, *, type_params: tuple[Any, ...] = ()) -> None:
        if not isinstance(type_params, tuple):
            raise TypeError("type_params must be a tuple")
        self._setup(name, type_params, lambda: value, sys._getframemodulename(1))

    def _setup(self, name: str, type_params: Any, compute: Any, module: Any) -> None:
        self.__name__ = self.__qualname__ = name
        self.__module__ = module
        self.__type_params__ = type_params
        self._compute = compute
        self._value = None

    @classmethod
    def _from_syntax(cls, name: str, type_params: Any, compute: Any, module: Any) -> Any:
        self = object.__new__(cls)
        self._setup(name, type_params, compute, module)
        return self

    @property
    def __value__(self) -> Any:
        if self._compute is not None:
            self._value = self._compute()
            self._compute = None
        return self._value

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return unpacked(self.__type_params__)

    def __repr__(self) -> str:
        return self.__name__

    def __reduce__(self) -> str:
        return self.__name__

    def __getitem__(self, item: Any) -> Any:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return GenericAlias(self, item)

    def __or__(self, other: Any) -> Any:
        return union(self, other)

    def __ror__(self, other: Any) -> Any:
        return union(other, self)


def unpacked(parameters: Iterable[Any]) -> tuple[Any, ...]:
    """Stars each TypeVarTuple."""
    return tuple([next(iter(each)) if type(each) is TypeVarTuple else each for each in parameters])


def is_parameter_list(value: Any) -> bool:
    """Tells whether a value can stand for a ParamSpec."""
    if value is ... or isinstance(value, (list, tuple, ParamSpec)):
        return True
    return getattr(getattr(value, "__origin__", None), "_name", None) == "Concatenate"


def bind(generic: Any, item: Any) -> dict[Any, Any]:
    """Pairs the parameters of `generic` with the arguments of `generic[item]`."""
    parameters = generic.__parameters__
    if not parameters:
        raise TypeError(f"{generic!r} is not a generic class")
    args: list[Any] = []
    for arg in item if isinstance(item, tuple) else (item,):
        inner = getattr(arg, "__typing_unpacked_tuple_args__", None)
        args += (arg,) if inner is None or ... in inner else inner
    kinds = [type(each) for each in parameters]
    given = len(args)
    if kinds == [ParamSpec] and args and not is_parameter_list(args[0]):
        args = [args]
    elif TypeVarTuple in kinds:
        start = kinds.index(TypeVarTuple)
        if given < len(kinds) - 1 and not parameters[given].has_default():
            raise TypeError(
                f"Too few arguments for {generic!r}; actual {given}, expected at least {len(kinds) - 1}"
            )
        if given >= len(kinds) - 1:
            end = given - (len(kinds) - start - 1)
            if end > start or not parameters[start].has_default():
                args[start:end] = [args[start:end]]
            else:
                args.insert(start, [parameters[start].__default__])
    required = sum([not each.has_default() for each in parameters])
    if not required <= len(args) <= len(parameters):
        few = len(args) < required
        expected = f"at least {required}" if few and required < len(kinds) else len(kinds)
        raise TypeError(
            f"Too {'few' if few else 'many'} arguments for {generic!r}; "
            f"actual {given}, expected {expected}"
        )
    bound: dict[Any, Any] = {}
    for index, each in enumerate(parameters):
        arg = args[index] if index < len(args) else each.__default__
        if type(each) is TypeVarTuple:
            bound[each] = tuple(map(as_type, arg if type(arg) is list else (arg,)))
        else:
            bound[each] = each.__typing_subst__(arg)
    return bound


def substitute(args: Iterable[Any], bound: dict[Any, Any]) -> tuple[Any, ...]:
    """Replaces the type variables in `args`."""
    result: list[Any] = []
    for arg in args:
        if isinstance(arg, _Parameter):
            result.append(bound[arg])
        elif isinstance(arg, (list, tuple)):
            result.append(type(arg)(substitute(arg, bound)))
        elif isinstance(arg, type) or not getattr(arg, "__parameters__", ()):
            result.append(arg)
        elif getattr(arg, "__typing_is_unpacked_typevartuple__", False):
            result += bound[arg.__args__[0]]
        elif isinstance(arg, TypeAliasType):
            result.append(arg)
        else:
            result.append(arg[flattened(arg.__parameters__, bound)])
    return tuple(result)


def flattened(parameters: Iterable[Any], bound: dict[Any, Any]) -> tuple[Any, ...]:
    """Lists the arguments bound to `parameters`, with those of a TypeVarTuple spliced in."""
    args: list[Any] = []
    for each in parameters:
        args += bound[each] if type(each) is TypeVarTuple else (bound[each],)
    return tuple(args)
