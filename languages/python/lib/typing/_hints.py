"""Evaluates annotations, with the strings inside them."""

import sys

from _forward import ForwardRef, module_scope
from _generics import GenericAlias, Union
from _typevars import as_type

from . import NotRequired, ReadOnly, Required, get_args
from ._aliases import _AnnotatedAlias, _GenericAlias, _LiteralGenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _mapped(hint: Any, change: Callable[[Any], Any]) -> Any:
    """Applies `change` to the arguments of a subscripted type."""
    if isinstance(hint, _LiteralGenericAlias) or not isinstance(
        hint, (_GenericAlias, GenericAlias, Union)
    ):
        return hint
    args = tuple(map(change, hint.__args__))
    if args == hint.__args__:
        return hint
    if isinstance(hint, _GenericAlias):
        return hint.copy_with(args)
    if isinstance(hint, Union):
        return Union.__class_getitem__(args)
    if type(hint) is GenericAlias:
        return GenericAlias(hint.__origin__, args)
    return hint.__origin__[
        tuple(
            [list(map(change, arg)) if type(arg) is list else change(arg) for arg in get_args(hint)]
        )
    ]


def _resolved(hint: Any, scopes: dict[str, Any], active: tuple[str, ...] = ()) -> Any:
    if isinstance(hint, str):
        hint = ForwardRef(hint)
    if not isinstance(hint, ForwardRef):
        return _mapped(hint, lambda arg: _resolved(arg, scopes, active))
    if hint.__forward_arg__ in active:
        return hint
    if hint.__forward_module__ is not None:
        scopes = {**scopes, "globals": module_scope(hint.__forward_module__)}
    return _resolved(as_type(hint.evaluate(**scopes)), scopes, (*active, hint.__forward_arg__))


def _stripped(hint: Any) -> Any:
    if isinstance(hint, _AnnotatedAlias):
        return _stripped(hint.__origin__)
    if isinstance(hint, _GenericAlias) and hint.__origin__ in (Required, NotRequired, ReadOnly):
        return _stripped(hint.__args__[0])
    return _mapped(hint, _stripped)


def evaluate_forward_ref(
    forward_ref: ForwardRef,
    *,
    owner: Any = None,
    globals: Any = None,
    locals: Any = None,
    type_params: Any = None,
) -> Any:
    """Evaluates a forward reference and those inside its value."""
    scopes = {"owner": owner, "globals": globals, "locals": locals, "type_params": type_params}
    return _resolved(forward_ref, scopes)


def _hints_of(owner: Any, outer: Any, inner: Any) -> dict[str, Any]:
    scopes = {
        "globals": outer,
        "locals": inner,
        "type_params": getattr(owner, "__type_params__", ()),
    }
    annotations = getattr(owner, "__annotations__", None) or {}
    return {name: _resolved(as_type(value), scopes) for name, value in annotations.items()}


def get_type_hints(
    obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False
) -> dict[str, Any]:
    """Gives the evaluated annotations of a function, a module, or a class and its bases."""
    if getattr(obj, "__no_type_check__", False):
        return {}
    hints = {}
    if isinstance(obj, type):
        for base in reversed(obj.__mro__):
            outer = module_scope(base.__module__) if globalns is None else globalns
            inner = localns
            if inner is None:
                # The module's names win, so that a field may be named after its type.
                inner = {key: value for key, value in base.__dict__.items() if key not in outer}
            hints.update(_hints_of(base, outer, inner))
    elif isinstance(obj, type(sys)):
        hints = _hints_of(obj, vars(obj) if globalns is None else globalns, localns)
    elif callable(obj) or hasattr(obj, "__annotations__"):
        if globalns is None:
            function = obj
            while hasattr(function, "__wrapped__"):
                function = function.__wrapped__
            globalns = {
                **module_scope(getattr(function, "__module__", "")),
                **getattr(function, "__globals__", {}),
            }
        hints = _hints_of(obj, globalns, localns)
    else:
        raise TypeError(f"{obj!r} does not have annotations")
    return hints if include_extras else {name: _stripped(hint) for name, hint in hints.items()}
