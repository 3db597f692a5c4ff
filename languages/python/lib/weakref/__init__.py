"""References that do not keep an object alive. Containers and proxies are loaded when used."""

from _weakref import getweakrefs, ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

ReferenceType = ref

_LATE = {
    "WeakKeyDictionary": "_containers", "WeakSet": "_containers",
    "WeakValueDictionary": "_containers", "CallableProxyType": "_proxies", "ProxyType": "_proxies",
    "ProxyTypes": "_proxies", "proxy": "_proxies",
}
__all__ = ["ReferenceType", "WeakMethod", "finalize", "getweakrefcount", "getweakrefs", "ref"]
__all__ += list(_LATE)


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module 'weakref' has no attribute '{name}'")
    value = globals()[name] = getattr(__import__("weakref." + _LATE[name], fromlist=[name]), name)
    return value


def getweakrefcount(object: object, /) -> int:
    return len(getweakrefs(object))


class WeakMethod(ref):  # type: ignore[type-arg]
    """A bound method, for as long as both its object and its function live."""

    __slots__ = ("__weakref__", "_callback", "_function", "_kind")
    _callback: Any
    _function: Any
    _kind: Any

    def __new__(cls, meth: Any, callback: Any = None) -> Any:
        if not (hasattr(meth, "__self__") and hasattr(meth, "__func__")):
            raise TypeError(f"argument should be a bound method, not {type(meth)}")

        def died(_: object) -> None:
            if (self := own()) is not None and self._callback is not None:
                waiting, self._callback = self._callback, None
                waiting(self)

        self = super().__new__(cls, meth.__self__, died)
        own: Any = ref(self)
        self._callback, self._function, self._kind = callback, ref(meth.__func__, died), type(meth)
        return self

    def __init__(self, meth: Any, callback: Any = None) -> None:
        super().__init__(meth, callback)  # type: ignore[call-arg]

    def __call__(self) -> Any:
        target, function = super().__call__(), self._function()
        return None if target is None or function is None else self._kind(function, target)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, WeakMethod):
            return NotImplemented
        return super().__eq__(other) and self._function == other._function

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = ref.__hash__


class _Exit:
    """It lives as long as the program, so it is finalised at exit."""

    def __del__(self) -> None:
        while due := [each for each in finalize._waiting if each.atexit]:
            for each in reversed(due):
                try:
                    each()
                except Exception as error:  # noqa: BLE001
                    import sys

                    sys.excepthook(type(error), error, error.__traceback__)


class finalize:
    """Calls a function once: when an object has been collected, when asked to, or at exit."""

    _waiting: ClassVar[dict[Any, Any]] = {}
    _exit: _Exit | None = None

    def __init__(self, obj: object, func: Any, /, *args: Any, **kwargs: Any) -> None:
        finalize._exit = finalize._exit or _Exit()
        self._waiting[self] = ref(obj, self), func, args, kwargs
        self._at_exit = True

    def __call__(self, _: object = None) -> Any:
        if (plan := self._waiting.pop(self, None)) is None:
            return None
        return plan[1](*plan[2], **plan[3])

    def peek(self) -> Any:
        plan = self._waiting.get(self)
        return None if plan is None or (target := plan[0]()) is None else (target, *plan[1:])

    def detach(self) -> Any:
        if (plan := self.peek()) is not None:
            del self._waiting[self]
        return plan

    @property
    def alive(self) -> bool:
        return self in self._waiting

    @property
    def atexit(self) -> bool:
        return self.alive and self._at_exit

    @atexit.setter
    def atexit(self, value: object) -> None:
        self._at_exit = bool(value)

    def __repr__(self) -> str:
        plan = self.peek()
        state = f"for {type(plan[0]).__name__!r} at {id(plan[0]):#x}" if plan else "dead"
        return f"<{type(self).__name__} object at {id(self):#x}; {state}>"
