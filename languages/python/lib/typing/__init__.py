"""Type hints at run time. Whatever is costly to define loads on first use."""

import sys

from _generics import GenericAlias, NoneType, Union
from _typevars import (
    NoDefault,
    ParamSpec,
    ParamSpecArgs,
    ParamSpecKwargs,
    TypeAliasType,
    TypeVar,
    TypeVarTuple,
    Unionable,
    as_type,
)

from ._aliases import (
    ClassVar,
    Final,
    Generic,
    Unpack,
    _Alias,
    _AnnotatedAlias,
    _ConcatenateGenericAlias,
    _GenericAlias,
    _LiteralGenericAlias,
    _SpecialForm,
    _SpecialGenericAlias,
    as_tuple,
    callable_arguments,
    qualifier,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as Value

_LATER = {
    "_forward": ("ForwardRef",),
    "typing._hints": ("evaluate_forward_ref", "get_type_hints"),
    "typing._protocols": ("Protocol", "get_protocol_members", "is_protocol", "runtime_checkable"),
    "typing._records": ("NamedTuple", "NoExtraItems", "TypedDict", "is_typeddict"),
    "typing._standard": (
        "IO", "BinaryIO", "TextIO", "SupportsAbs", "SupportsBytes", "SupportsComplex",
        "SupportsFloat", "SupportsIndex", "SupportsInt", "SupportsRound",
    ),
}  # fmt: skip

# How many arguments each alias of a class in collections.abc takes.
_ABSTRACT = {
    "AsyncIterable": 1, "AsyncIterator": 1, "Awaitable": 1, "Callable": 2, "Collection": 1,
    "Container": 1, "Coroutine": 3, "Hashable": 0, "ItemsView": 2, "Iterable": 1, "Iterator": 1,
    "KeysView": 1, "Mapping": 2, "MappingView": 1, "MutableMapping": 2, "MutableSequence": 1,
    "MutableSet": 1, "Reversible": 1, "Sequence": 1, "Sized": 0, "ValuesView": 1,
}  # fmt: skip
_ALIASES: dict[str, tuple[Value, ...]] = {
    "AbstractSet": ("collections.abc", "Set", 1),
    "AsyncContextManager": (
        "contextlib",
        "AbstractAsyncContextManager",
        2,
        (Union.__class_getitem__((bool, None)),),
    ),
    "AsyncGenerator": ("collections.abc", "AsyncGenerator", 2, (NoneType,)),
    "ChainMap": ("collections", "ChainMap", 2),
    "ContextManager": (
        "contextlib",
        "AbstractContextManager",
        2,
        (Union.__class_getitem__((bool, None)),),
    ),
    "Counter": ("collections", "Counter", 1),
    "DefaultDict": ("collections", "defaultdict", 2),
    "Deque": ("collections", "deque", 1),
    "Dict": ("builtins", "dict", 2),
    "FrozenSet": ("builtins", "frozenset", 1),
    "Generator": ("collections.abc", "Generator", 3, (NoneType, NoneType)),
    "List": ("builtins", "list", 1),
    "Match": ("re", "Match", 1),
    "OrderedDict": ("collections", "OrderedDict", 2),
    "Pattern": ("re", "Pattern", 1),
    "Set": ("builtins", "set", 1),
    "Tuple": ("builtins", "tuple", -1),
    "Type": ("builtins", "type", 1),
}

__all__ = [
    "TYPE_CHECKING", "Annotated", "Any", "AnyStr", "ClassVar", "Concatenate", "Final", "Generic",
    "Literal", "LiteralString", "Never", "NewType", "NoDefault", "NoReturn", "NotRequired",
    "Optional", "ParamSpec", "ParamSpecArgs", "ParamSpecKwargs", "ReadOnly", "Required", "Self",
    "Text", "TypeAlias", "TypeAliasType", "TypeForm", "TypeGuard", "TypeIs", "TypeVar",
    "TypeVarTuple", "Union", "Unpack", "assert_never", "assert_type", "cast", "clear_overloads",
    "dataclass_transform", "disjoint_base", "final", "get_args", "get_origin", "get_overloads",
    "no_type_check", "overload", "override", "reveal_type",
]  # fmt: skip
__all__.extend([*_ABSTRACT, *_ALIASES, *[name for names in _LATER.values() for name in names]])


def __getattr__(name: str) -> Value:
    if name in _ABSTRACT:
        found = _SpecialGenericAlias(name, "collections.abc", name, _ABSTRACT[name])
    elif name in _ALIASES:
        found = _SpecialGenericAlias(name, *_ALIASES[name])
    else:
        homes = [home for home, names in _LATER.items() if name in names]
        if not homes:
            raise AttributeError(f"module 'typing' has no attribute {name!r}")
        __import__(homes[0])
        found = getattr(sys.modules[homes[0]], name)
    globals()[name] = found
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


class _AnyMeta(type):
    def __instancecheck__(cls, instance: object) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return super().__instancecheck__(instance)

    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else super().__repr__()


class Any(metaclass=_AnyMeta):
    """The type that is compatible with every other."""

    def __new__(cls, *args: object, **kwargs: object) -> Value:
        if cls is Any:
            raise TypeError("Any cannot be instantiated")
        return super().__new__(cls)


def _optional(form: _SpecialForm, item: Value) -> Value:
    return Union.__class_getitem__((as_type(item, f"{form} requires a single type."), None))


def _literal(form: _SpecialForm, item: Value) -> Value:
    distinct = []
    for arg in as_tuple(item):
        for each in arg.__args__ if isinstance(arg, _LiteralGenericAlias) else (arg,):
            if (type(each), each) not in distinct:
                distinct.append((type(each), each))
    return _LiteralGenericAlias(form, tuple([each for _, each in distinct]))


def _annotated(form: _SpecialForm, item: Value) -> Value:
    if not isinstance(item, tuple) or len(item) < 2:
        raise TypeError(
            "Annotated[...] should be used with at least two arguments (a type and an annotation)."
        )
    return _AnnotatedAlias(as_type(item[0]), item[1:])


def _concatenate(form: _SpecialForm, item: Value) -> Value:
    args = as_tuple(item)
    if not args:
        raise TypeError("Cannot take a Concatenate of no types.")
    if args[-1] is not ... and not isinstance(args[-1], ParamSpec):
        raise TypeError(
            "The last parameter to Concatenate should be a ParamSpec variable or ellipsis."
        )
    return _ConcatenateGenericAlias(form, tuple(map(as_type, args)))


Annotated = _SpecialForm("Annotated", _annotated)
Concatenate = _SpecialForm("Concatenate", _concatenate)
Literal = _SpecialForm("Literal", _literal)
Optional = _SpecialForm("Optional", _optional)
NotRequired = _SpecialForm("NotRequired", qualifier)
ReadOnly = _SpecialForm("ReadOnly", qualifier)
Required = _SpecialForm("Required", qualifier)
TypeForm = _SpecialForm("TypeForm", qualifier)
TypeGuard = _SpecialForm("TypeGuard", qualifier)
TypeIs = _SpecialForm("TypeIs", qualifier)
LiteralString = _SpecialForm("LiteralString")
Never = _SpecialForm("Never")
NoReturn = _SpecialForm("NoReturn")
Self = _SpecialForm("Self")
TypeAlias = _SpecialForm("TypeAlias")
AnyStr = TypeVar("AnyStr", bytes, str)
Text = str


class NewType(Unionable):
    """A distinct type for checkers, whose call gives its argument back."""

    def __init__(self, name: str, tp: Value) -> None:
        self.__qualname__ = name
        self.__name__ = name.rpartition(".")[2]
        self.__supertype__ = tp
        self.__module__ = sys._getframemodulename(1) or "__main__"

    def __call__(self, value: Value, /) -> Value:
        return value

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__qualname__}"

    def __reduce__(self) -> str:
        return self.__qualname__

    def __mro_entries__(self, bases: object) -> tuple[type]:
        parent = self.__name__

        class Refusal:
            def __init_subclass__(cls) -> None:
                raise TypeError(
                    "Cannot subclass an instance of NewType. Perhaps you were looking for: "
                    f"`{cls.__name__} = NewType({cls.__name__!r}, {parent})`"
                )

        return (Refusal,)


def get_origin(tp: Value) -> Value:
    """Gives what was subscripted to make a type, or None."""
    if isinstance(tp, _AnnotatedAlias):
        return Annotated
    if isinstance(tp, (_Alias, GenericAlias, Union, ParamSpecArgs, ParamSpecKwargs)):
        return tp.__origin__
    return Generic if tp is Generic else None


def get_args(tp: Value) -> Value:
    """Gives the arguments of a subscripted type."""
    if isinstance(tp, _AnnotatedAlias):
        return (tp.__origin__, *tp.__metadata__)
    if not isinstance(tp, (_GenericAlias, GenericAlias, Union)):
        return ()
    if type(tp).__name__ == "_CallableGenericAlias":
        return callable_arguments(tp.__args__)
    return tp.__args__


def cast(typ: object, val: Value) -> Value:
    return val


def assert_type(val: Value, typ: object, /) -> Value:
    return val


def assert_never(arg: object, /) -> Value:
    text = repr(arg)
    shown = text if len(text) <= 100 else text[:100] + "..."
    raise AssertionError(f"Expected code to be unreachable, but got: {shown}")


def reveal_type(obj: Value, /) -> Value:
    print(f"Runtime type is {type(obj).__name__!r}", file=sys.stderr)
    return obj


_overloads: dict[tuple[str, str], list[Value]] = {}


def _overload_key(func: Value) -> tuple[str, str]:
    func = getattr(func, "__func__", func)
    return getattr(func, "__module__", ""), getattr(func, "__qualname__", "")


def _overloaded(*args: object, **kwargs: object) -> Value:
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions "
        "outside a stub module should always be followed by an implementation that is not "
        "@overload-ed."
    )


def overload(func: Value) -> Value:
    """Records one signature of a function whose implementation follows."""
    known = _overloads.setdefault(_overload_key(func), [])
    code = getattr(func, "__code__", None)
    # A definition that runs again replaces itself.
    known[:] = [
        each for each in known if code is None or getattr(each, "__code__", None) is not code
    ]
    known.append(func)
    return _overloaded


def get_overloads(func: Value) -> list[Value]:
    return list(_overloads.get(_overload_key(func), ()))


def clear_overloads() -> None:
    _overloads.clear()


def _marked(target: Value, name: str, value: object = True) -> Value:
    try:
        setattr(target, name, value)
    except AttributeError, TypeError:
        pass
    return target


def final(f: Value) -> Value:
    return _marked(f, "__final__")


def override(method: Value, /) -> Value:
    return _marked(method, "__override__")


def disjoint_base(cls: Value) -> Value:
    return _marked(cls, "__disjoint_base__")


def no_type_check(arg: Value) -> Value:
    """Hides the annotations of a function, or of a class and its methods, from get_type_hints."""
    if isinstance(arg, type):
        for name, value in list(arg.__dict__.items()):
            value = getattr(value, "__func__", value)
            if getattr(value, "__qualname__", None) == f"{arg.__qualname__}.{name}":
                no_type_check(value)
    return _marked(arg, "__no_type_check__")


def dataclass_transform(
    *,
    eq_default: bool = True,
    order_default: bool = False,
    kw_only_default: bool = False,
    frozen_default: bool = False,
    field_specifiers: tuple[object, ...] = (),
    **kwargs: object,
) -> Value:
    """Tells checkers that a decorator or a class behaves like `dataclass`."""
    options = {
        "eq_default": eq_default,
        "order_default": order_default,
        "kw_only_default": kw_only_default,
        "frozen_default": frozen_default,
        "field_specifiers": field_specifiers,
        "kwargs": kwargs,
    }
    return lambda target: _marked(target, "__dataclass_transform__", options)
