"""Shallow and deep copies."""

from copyreg import __newobj__, dispatch_table  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Error", "copy", "deepcopy", "replace"]


class Error(Exception):
    """An object cannot be copied."""


error = Error

_Method: Any = type(__newobj__.__get__(Error))
_ATOMIC = {
    type(None), bool, int, float, complex, str, bytes, range, type, property, type(...),
    type(NotImplemented), type(len), type(__newobj__), type(__newobj__.__code__),
}  # fmt: skip
_IMMUTABLE = _ATOMIC | {tuple, frozenset, slice, super}


def _is_shared(cls: type) -> bool:
    # Classes and weak references are never copied. The name saves importing weakref.
    return issubclass(cls, type) or (
        cls.__name__ == "ReferenceType" and cls.__module__ == "weakref"
    )


def copy(x: Any) -> Any:
    """Copies an object, but not the objects in it."""
    cls = type(x)
    if cls is list or cls is dict or cls is set or cls is bytearray:
        return x.copy()
    if cls in _IMMUTABLE:
        return x
    method = getattr(cls, "__copy__", None)
    if method is not None and not isinstance(x, type):
        return method(x)
    return x if _is_shared(cls) else _rebuild(x, None)


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    """Copies an object and all that it holds."""
    cls = type(x)
    if cls in _ATOMIC:
        return x
    key = id(x)
    if memo is None:
        memo = {}
    elif key in memo:
        return memo[key]
    made: Any
    if cls is list:
        memo[key] = made = []
        for item in x:
            made.append(item if type(item) in _ATOMIC else deepcopy(item, memo))
    elif cls is dict:
        memo[key] = made = {}
        for name, item in x.items():
            value = item if type(item) in _ATOMIC else deepcopy(item, memo)
            made[name if type(name) in _ATOMIC else deepcopy(name, memo)] = value
    elif cls is tuple:
        made = _copy_tuple(x, memo)
    elif cls is set:
        memo[key] = made = {item if type(item) in _ATOMIC else deepcopy(item, memo) for item in x}
    elif cls is _Method:
        made = _Method(x.__func__, deepcopy(x.__self__, memo))
    elif _is_shared(cls):
        return x
    else:
        method = getattr(x, "__deepcopy__", None)
        made = _rebuild(x, memo) if method is None else method(memo)
    if made is not x:
        memo[key] = made
        # The original must outlive the memo, or another object could take its id.
        originals = memo.get(id(memo))
        if originals is None:
            memo[id(memo)] = [x]
        else:
            originals.append(x)
    return made


def _copy_tuple(x: tuple[Any, ...], memo: dict[int, Any]) -> tuple[Any, ...]:
    items = []
    changed = False
    for item in x:
        if type(item) in _ATOMIC:
            items.append(item)
        else:
            made = deepcopy(item, memo)
            items.append(made)
            if made is not item:
                changed = True
    if not changed:
        return x
    # A tuple that holds itself has been copied on the way.
    return memo.get(id(x)) or tuple(items)


def _rebuild(x: Any, memo: dict[int, Any] | None) -> Any:
    reducer: Any = dispatch_table.get(type(x))
    recipe: Any = x.__reduce_ex__(4) if reducer is None else reducer(x)
    if isinstance(recipe, str):
        return x
    while len(recipe) < 5:
        recipe += (None,)
    function, args, state, items, pairs = recipe
    if function is __newobj__ and len(args) == 1:
        made = args[0].__new__(args[0])
    elif memo is None:
        made = function(*args)
    else:
        made = function(*[deepcopy(arg, memo) for arg in args])
    if memo is not None:
        memo[id(x)] = made
    if state is not None:
        _restore(made, state if memo is None else deepcopy(state, memo))
    if items is not None:
        for item in items:
            made.append(item if memo is None else deepcopy(item, memo))
    if pairs is not None:
        for key, value in pairs:
            if memo is None:
                made[key] = value
            else:
                copied = deepcopy(key, memo)
                made[copied] = deepcopy(value, memo)
    return made


def _restore(made: Any, state: Any) -> None:
    if hasattr(made, "__setstate__"):
        made.__setstate__(state)
        return
    slots = None
    if isinstance(state, tuple) and len(state) == 2:
        state, slots = state
    if state is not None:
        made.__dict__.update(state)
    if slots is not None:
        for name, value in slots.items():
            setattr(made, name, value)


def replace(obj: Any, /, **changes: Any) -> Any:
    """Copies an object with some of its fields changed."""
    method = getattr(type(obj), "__replace__", None)
    if method is None:
        raise TypeError(f"replace() does not support {type(obj).__name__} objects")
    return method(obj, **changes)
