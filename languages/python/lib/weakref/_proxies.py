"""Objects that pass all that is done to them on to a weakly held one."""

import operator
from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _target(value: Any) -> Any:
    if type(value) not in ProxyTypes:
        return value
    target = object.__getattribute__(value, "_reference")()
    if target is None:
        raise ReferenceError("weakly-referenced object no longer exists")
    return target


def _forward(action: Any) -> Any:
    return lambda self, *args: action(_target(self), *args)


def _binary(action: Any) -> Any:
    return lambda self, other: action(_target(self), _target(other))


def _reflected(action: Any) -> Any:
    return lambda self, other: action(_target(other), _target(self))


def _show(self: Any) -> str:
    target = object.__getattribute__(self, "_reference")()
    state = "dead" if target is None else f"to '{type(target).__name__}' at {id(target):#x}"
    return f"<weakproxy at {id(self):#x}; {state}>"


def _members() -> dict[str, Any]:
    members = {"__module__": "weakref", "__slots__": ("_reference",), "__hash__": None}
    methods = {"repr": _show, "getattribute": _forward(getattr)}
    plain: Any = (
        setattr, delattr, str, bytes, bool, int, float, len, iter, next, reversed, abs,
        operator.neg, operator.pos, operator.invert, operator.index, operator.contains,
        operator.getitem, operator.setitem, operator.delitem,
    )
    for action in plain:
        methods[action.__name__] = _forward(action)
    for name in "lt", "le", "eq", "ne", "gt", "ge":
        methods[name] = _binary(getattr(operator, name))
    for name in (
        "add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "lshift", "rshift",
        "and", "or", "xor",
    ):
        methods[name] = _binary(getattr(operator, f"__{name}__"))
        methods["r" + name] = _reflected(getattr(operator, f"__{name}__"))
        methods["i" + name] = _binary(getattr(operator, f"__i{name}__"))
    methods |= {"divmod": _binary(divmod), "rdivmod": _reflected(divmod)}
    return members | {f"__{name}__": method for name, method in methods.items()}


def _call(self: Any, /, *args: Any, **kwargs: Any) -> Any:
    return _target(self)(*args, **kwargs)


ProxyType = type("ProxyType", (), _members())
CallableProxyType = type("CallableProxyType", (), _members() | {"__call__": _call})
ProxyTypes = (ProxyType, CallableProxyType)


def proxy(object: Any, callback: Any = None, /) -> Any:
    made = (CallableProxyType if callable(object) else ProxyType)()
    reference = ref(object, None if callback is None else lambda _: callback(made))
    vars(type(made))["_reference"].__set__(made, reference)
    return made
