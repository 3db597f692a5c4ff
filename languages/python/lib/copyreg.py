"""Registers how objects are taken apart and rebuilt, for copy."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["add_extension", "clear_extension_cache", "constructor", "pickle", "remove_extension"]

dispatch_table: dict[type, Any] = {
    complex: lambda number: (complex, (number.real, number.imag)),
}
_extensions: dict[int, tuple[str, str]] = {}


def constructor(object: Any) -> None:
    """Checks that an object can serve as a constructor."""
    if not callable(object):
        raise TypeError("constructors must be callable")


def pickle(ob_type: type, pickle_function: Any, constructor_ob: Any = None) -> None:
    """Registers the function that takes objects of a class apart."""
    if not callable(pickle_function):
        raise TypeError("reduction functions must be callable")
    dispatch_table[ob_type] = pickle_function
    if constructor_ob is not None:
        constructor(constructor_ob)


def __newobj__(cls: Any, *args: Any) -> Any:
    return cls.__new__(cls, *args)


def __newobj_ex__(cls: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return cls.__new__(cls, *args, **kwargs)


def _reconstructor(cls: Any, base: Any, state: Any) -> Any:
    if base is object:
        return object.__new__(cls)
    made = base.__new__(cls, state)
    if base.__init__ is not object.__init__:
        base.__init__(made, state)
    return made


def _slotnames(cls: type) -> list[str]:
    """Lists the attributes that a class and its bases keep in slots."""
    names = []
    for base in cls.__mro__:
        slots = base.__dict__.get("__slots__", ())
        owner = base.__name__.lstrip("_")
        for name in (slots,) if isinstance(slots, str) else slots:
            if owner and name.startswith("__") and not name.endswith("__"):
                names.append(f"_{owner}{name}")
            elif name not in ("__dict__", "__weakref__"):
                names.append(name)
    return names


def add_extension(module: str, name: str, code: int) -> None:
    """Gives a global a short code."""
    code = int(code)
    if not 0 < code < 2**31:
        raise ValueError("code out of range")
    key = module, name
    for other_code, other in _extensions.items():
        if other == key and other_code != code:
            raise ValueError(f"key {key} is already registered with code {other_code}")
    if _extensions.setdefault(code, key) != key:
        raise ValueError(f"code {code} is already in use for key {_extensions[code]}")


def remove_extension(module: str, name: str, code: int) -> None:
    """Takes back a short code."""
    if _extensions.get(code) != (module, name):
        raise ValueError(f"key {(module, name)} is not registered with code {code}")
    del _extensions[code]


def clear_extension_cache() -> None:
    """Does nothing, as nothing is cached."""
