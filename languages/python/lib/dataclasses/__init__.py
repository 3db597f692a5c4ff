"""Classes whose methods are generated from their annotations."""

import sys

from ._fields import (
    CLASS_VAR,
    FIELD,
    INIT_VAR,
    KW_ONLY,
    MISSING,
    Field,
    FrozenInstanceError,
    InitVar,
    collect,
    field,
)
from ._methods import FACTORY, ORDERINGS, Methods

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = [
    "KW_ONLY", "MISSING", "Field", "FrozenInstanceError", "InitVar", "asdict", "astuple",
    "dataclass", "field", "fields", "is_dataclass", "make_dataclass", "replace",
]  # fmt: skip

_IMMUTABLE = frozenset([type(None), bool, int, float, complex, str, bytes, range, type])


class _DataclassParams:
    def __init__(
        self,
        *,
        init: bool = True,
        repr: bool = True,
        eq: bool = True,
        order: bool = False,
        unsafe_hash: bool = False,
        frozen: bool = False,
        match_args: bool = True,
        kw_only: bool = False,
        slots: bool = False,
        weakref_slot: bool = False,
    ) -> None:
        self.init = init
        self.repr = repr
        self.eq = eq
        self.order = order
        self.unsafe_hash = unsafe_hash
        self.frozen = frozen
        self.match_args = match_args
        self.kw_only = kw_only
        self.slots = slots
        self.weakref_slot = weakref_slot

    def __repr__(self) -> str:
        return f"_DataclassParams({','.join([f'{k}={v!r}' for k, v in vars(self).items()])})"


_DataclassParams.__init__.__qualname__ = "dataclass"


def dataclass(cls: Any = None, /, **options: bool) -> Any:
    """Adds `__init__`, `__repr__`, `__eq__` and, on request, more to a class."""
    params = _DataclassParams(**options)
    return (lambda cls: _process(cls, params)) if cls is None else _process(cls, params)


def _check(cls: Any, params: _DataclassParams) -> None:
    frozen = [base.__dataclass_params__.frozen for base in cls.__mro__[1:] if is_dataclass(base)]
    if any(frozen) and not params.frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if params.frozen and not all(frozen):
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")
    if params.order and not params.eq:
        raise ValueError("eq must be true if order is true")
    if params.weakref_slot and not params.slots:
        raise TypeError("weakref_slot is True but slots is False")
    if params.slots and "__slots__" in cls.__dict__:
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    needed = [*ORDERINGS] if params.order else []
    needed += ["__setattr__", "__delattr__"] if params.frozen else []
    needed += ["__hash__"] if params.unsafe_hash and _defines_hash(cls) else []
    for name in needed:
        if name in cls.__dict__:
            advice = " Consider using functools.total_ordering" if name in ORDERINGS else ""
            raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{advice}")


def _defines_hash(cls: type) -> bool:
    own = cls.__dict__
    return "__hash__" in own and not (own["__hash__"] is None and "__eq__" in own)


def _process(cls: Any, params: _DataclassParams) -> Any:
    declared = collect(cls, params.kw_only)
    _check(cls, params)
    cls.__dataclass_params__ = params
    cls.__dataclass_fields__ = declared
    stored = fields(cls)
    names = [each.name for each in stored]
    compared = [each.name for each in stored if each.compare]
    taken = [each for each in declared.values() if each._field_type is not CLASS_VAR]
    parameters = sorted([each for each in taken if each.init], key=lambda each: bool(each.kw_only))
    own = set(cls.__dict__)
    defines_hash = _defines_hash(cls)
    if params.slots:
        cls = _with_slots(cls, names, params)

    methods = Methods(cls)
    if params.init:
        methods.init(taken, params.frozen, params.slots)
        if "__init__" in own:
            methods.names.remove("__init__")
    if params.repr and "__repr__" not in own:
        methods.repr([each.name for each in stored if each.repr])
    if params.eq and "__eq__" not in own:
        methods.eq(compared)
    if params.order:
        methods.order(compared)
    if params.frozen:
        methods.freeze(names)
    if params.unsafe_hash or (params.eq and params.frozen and not defines_hash):
        methods.hash(
            [each.name for each in stored if (each.compare if each.hash is None else each.hash)]
        )
    elif params.eq and not defines_hash:
        cls.__hash__ = None
    methods.install(cls)

    if "__init__" in methods.names:
        cls.__init__.__annotations__ = {each.name: each.type for each in parameters} | {
            "return": None
        }
    if "__replace__" not in own:
        cls.__replace__ = replace
    if params.match_args and "__match_args__" not in own:
        positional = tuple([each.name for each in parameters if not each.kw_only])
        cls.__match_args__ = positional  # type: ignore[misc]
    if not cls.__doc__:
        cls.__doc__ = _signature(cls.__name__, parameters if params.init else [])
    if hasattr(cls, "__abstractmethods__"):
        from abc import update_abstractmethods

        update_abstractmethods(cls)
    return cls


def _signature(name: str, parameters: list[Field]) -> str:
    parts = []
    for each in parameters:
        if each.kw_only and "*" not in parts:
            parts.append("*")
        kind = each.type
        if isinstance(kind, type):
            text = f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
            text = text.removeprefix("typing.")
        else:
            text = getattr(kind, "__forward_arg__", None) or repr(kind)
            if type(kind).__module__.startswith("typing"):
                text = text.replace("typing.", "")
        default = each.default if each.default_factory is MISSING else FACTORY
        parts.append(f"{each.name}: {text}" + ("" if default is MISSING else f" = {default!r}"))
    return f"{name}({', '.join(parts)})"


def _with_slots(cls: Any, names: list[str], params: _DataclassParams) -> Any:
    """Makes the class again, since slots cannot be added to one that exists."""
    inherited: set[str] = set()
    for base in cls.__mro__[1:-1]:
        slots = base.__dict__.get("__slots__", ("__weakref__",))
        inherited.update((slots,) if isinstance(slots, str) else slots)
    wanted = [*names, "__weakref__"] if params.weakref_slot else names
    dropped = {*names, "__dict__", "__weakref__"}
    namespace = {key: value for key, value in cls.__dict__.items() if key not in dropped}
    namespace["__slots__"] = tuple([name for name in wanted if name not in inherited])
    namespace["__qualname__"] = cls.__qualname__
    if params.frozen:
        namespace.setdefault("__getstate__", _get_state)
        namespace.setdefault("__setstate__", _set_state)
    remade = type(cls)(cls.__name__, cls.__bases__, namespace)
    # `super()` in the methods must find the new class.
    for value in namespace.values():
        function: Any = (
            value.fget if isinstance(value, property) else getattr(value, "__func__", value)
        )
        function = getattr(function, "__wrapped__", function)
        closure = getattr(function, "__closure__", None)
        if closure and "__class__" in function.__code__.co_freevars:
            cell = closure[function.__code__.co_freevars.index("__class__")]
            if cell.cell_contents is cls:
                cell.cell_contents = remade
    return remade


def _get_state(self: object) -> list[Any]:
    return [getattr(self, each.name) for each in fields(self)]


def _set_state(self: object, state: list[Any]) -> None:
    for each, value in zip(fields(self), state):
        object.__setattr__(self, each.name, value)


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    """Gives the fields of a dataclass or of its instance."""
    declared = getattr(class_or_instance, "__dataclass_fields__", None)
    if declared is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([each for each in declared.values() if each._field_type is FIELD])


def is_dataclass(obj: object) -> bool:
    """Tells whether a value is a dataclass or an instance of one."""
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def _require_instance(obj: object, function: str) -> None:
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError(f"{function}() should be called on dataclass instances")


def _unfolded(value: Any, build: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    """Copies a value deeply, with each dataclass instance rebuilt from its names and values."""
    kind = type(value)
    if kind in _IMMUTABLE:
        return value
    if hasattr(kind, "__dataclass_fields__"):
        return build(
            [(each.name, _unfolded(getattr(value, each.name), build)) for each in fields(value)]
        )
    if isinstance(value, (list, tuple)):
        items = [_unfolded(item, build) for item in value]
        return kind(*items) if hasattr(value, "_fields") else kind(items)
    if isinstance(value, dict) or kind.__name__ == "frozendict":
        pairs = [(_unfolded(key, build), _unfolded(item, build)) for key, item in value.items()]
        factory = getattr(value, "default_factory", MISSING)
        return kind(pairs) if factory is MISSING else kind(factory, pairs)
    from copy import deepcopy

    return deepcopy(value)


def asdict(obj: object, *, dict_factory: Any = dict) -> Any:
    """Turns an instance, and those inside it, into dictionaries."""
    _require_instance(obj, "asdict")
    return _unfolded(obj, dict_factory)


def astuple(obj: object, *, tuple_factory: Any = tuple) -> Any:
    """Turns an instance, and those inside it, into tuples."""
    _require_instance(obj, "astuple")
    return _unfolded(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: Any, /, **changes: Any) -> Any:
    """Makes an instance like `obj` but for the given fields."""
    _require_instance(obj, "replace")
    for name, each in obj.__dataclass_fields__.items():
        if each._field_type is CLASS_VAR:
            continue
        if not each.init:
            if name in changes:
                raise TypeError(
                    f"field {name} is declared with init=False, it cannot be specified with replace()"
                )
        elif name not in changes:
            if each._field_type is INIT_VAR and each.default is MISSING:
                raise TypeError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(obj, name)
    return obj.__class__(**changes)


def make_dataclass(
    cls_name: str,
    fields: Iterable[Any],
    *,
    bases: tuple[Any, ...] = (),
    namespace: dict[str, Any] | None = None,
    module: str | None = None,
    decorator: Any = dataclass,
    **options: bool,
) -> Any:
    """Makes a dataclass from names, `(name, type)` pairs or `(name, type, field)` triples."""
    from keyword import iskeyword
    from types import new_class

    body = dict(namespace or ())
    annotations = {}
    for item in fields:
        if isinstance(item, str):
            import typing

            item = (item, typing.Any)
        if len(item) not in (2, 3):
            raise TypeError(f"Invalid field: {item!r}")
        name = item[0]
        if not isinstance(name, str) or not name.isidentifier():
            raise TypeError(f"Field names must be valid identifiers: {name!r}")
        if iskeyword(name):
            raise TypeError(f"Field names must not be keywords: {name!r}")
        if name in annotations:
            raise TypeError(f"Field name duplicated: {name!r}")
        annotations[name] = item[1]
        if len(item) == 3:
            body[name] = item[2]
    body["__annotations__"] = annotations
    body["__module__"] = module or sys._getframemodulename(1) or "__main__"
    cls = new_class(cls_name, bases, {}, lambda prepared: prepared.update(body))
    return decorator(cls, **vars(_DataclassParams(**options)))
