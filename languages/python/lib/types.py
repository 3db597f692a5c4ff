"""Names for the built-in types, and ways to make classes at run time."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


class _Sample:
    __slots__ = ("slot",)

    def method(self) -> None:
        pass


FunctionType = LambdaType = type(_Sample.method)
MethodType = type(_Sample().method)
BuiltinFunctionType = BuiltinMethodType = type(len)
GeneratorType = type(item for item in "")
ModuleType = type(sys)
MappingProxyType = type(_Sample.__dict__)
SimpleNamespace = type(sys.implementation)
NoneType = type(None)
EllipsisType = type(...)
NotImplementedType = type(NotImplemented)


def _traceback() -> Any:
    try:
        raise ValueError
    except ValueError as error:
        return error.__traceback__


def _coroutine() -> object:
    async def sample() -> None:
        pass

    started = sample()
    started.close()
    return started


async def _async_generator() -> Any:
    yield


def _cell(value: object = None) -> object:
    closure: Any = (lambda: value).__closure__
    return closure[0]


# These samples cost something to make, so each waits for its first use.
_SAMPLES: dict[str, Callable[[], object]] = {
    "AsyncGeneratorType": _async_generator,
    "CellType": _cell,
    "ClassMethodDescriptorType": lambda: dict.__dict__["fromkeys"],
    "CodeType": lambda: _cell.__code__,
    "CoroutineType": _coroutine,
    "FrameType": lambda: _traceback().tb_frame,
    "GenericAlias": lambda: list[int],
    "GetSetDescriptorType": lambda: FunctionType.__dict__["__code__"],
    "MemberDescriptorType": lambda: _Sample.__dict__["slot"],
    "MethodDescriptorType": lambda: str.join,
    "MethodWrapperType": lambda: object().__str__,
    "TracebackType": _traceback,
    "UnionType": lambda: int | str,
    "WrapperDescriptorType": lambda: object.__init__,
}

__all__ = [
    "BuiltinFunctionType", "BuiltinMethodType", "DynamicClassAttribute", "EllipsisType",
    "FunctionType", "GeneratorType", "LambdaType", "MappingProxyType", "MethodType", "ModuleType",
    "NoneType", "NotImplementedType", "SimpleNamespace", "coroutine", "get_original_bases",
    "new_class", "prepare_class", "resolve_bases",
]  # fmt: skip
__all__.extend(_SAMPLES)


def __getattr__(name: str) -> type:
    if name not in _SAMPLES:
        raise AttributeError(f"module 'types' has no attribute {name!r}")
    found = globals()[name] = type(_SAMPLES[name]())
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *_SAMPLES})


def resolve_bases(bases: Iterable[Any]) -> Any:
    """Replaces each base that is no class with its `__mro_entries__`."""
    resolved: list[Any] = []
    changed = False
    for base in bases:
        if isinstance(base, type) or not hasattr(base, "__mro_entries__"):
            resolved.append(base)
            continue
        entries = base.__mro_entries__(bases)
        if not isinstance(entries, tuple):
            raise TypeError("__mro_entries__ must return a tuple")
        resolved += entries
        changed = True
    return tuple(resolved) if changed else bases


def prepare_class(
    name: str, bases: tuple[Any, ...] = (), kwds: dict[str, Any] | None = None
) -> tuple[Any, Any, dict[str, Any]]:
    """Gives the metaclass, the namespace and the other keywords of a class statement."""
    keywords = dict(kwds or ())
    meta = keywords.pop("metaclass", type(bases[0]) if bases else type)
    if isinstance(meta, type):
        for base in bases:
            if issubclass(type(base), meta):
                meta = type(base)
            elif not issubclass(meta, type(base)):
                raise TypeError(
                    "metaclass conflict: the metaclass of a derived class must be a "
                    "(non-strict) subclass of the metaclasses of all its bases"
                )
    namespace = meta.__prepare__(name, bases, **keywords) if hasattr(meta, "__prepare__") else {}
    return meta, namespace, keywords


def new_class(
    name: str,
    bases: tuple[Any, ...] = (),
    kwds: dict[str, Any] | None = None,
    exec_body: Callable[[Any], object] | None = None,
) -> Any:
    """Does what a class statement does."""
    resolved = resolve_bases(bases)
    meta, namespace, keywords = prepare_class(name, resolved, kwds)
    if exec_body is not None:
        exec_body(namespace)
    if resolved is not bases:
        namespace["__orig_bases__"] = bases
    return meta(name, resolved, namespace, **keywords)


def get_original_bases(cls: type, /) -> Any:
    """Gives the bases as the class statement wrote them."""
    if not isinstance(cls, type):
        raise TypeError(f"Expected an instance of type, not {type(cls).__name__!r}")
    return cls.__dict__.get("__orig_bases__", cls.__bases__)


class DynamicClassAttribute:
    """A property that instances have and the class does not."""

    def __init__(
        self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: str | None = None
    ) -> None:
        self.fget = fget
        self.fset = fset
        self.fdel = fdel
        self.__doc__ = doc or (fget and fget.__doc__)
        self.__isabstractmethod__ = bool(getattr(fget, "__isabstractmethod__", False))

    def __get__(self, instance: object, ownerclass: Any = None) -> Any:
        if instance is None:
            if self.__isabstractmethod__:
                return self
            raise AttributeError
        if self.fget is None:
            raise AttributeError("unreadable attribute")
        return self.fget(instance)

    def __set__(self, instance: object, value: object) -> None:
        if self.fset is None:
            raise AttributeError("can't set attribute")
        self.fset(instance, value)

    def __delete__(self, instance: object) -> None:
        if self.fdel is None:
            raise AttributeError("can't delete attribute")
        self.fdel(instance)

    def getter(self, fget: Any) -> Any:
        return type(self)(fget, self.fset, self.fdel, fget.__doc__ or self.__doc__)

    def setter(self, fset: Any) -> Any:
        return type(self)(self.fget, fset, self.fdel, self.__doc__)

    def deleter(self, fdel: Any) -> Any:
        return type(self)(self.fget, self.fset, fdel, self.__doc__)


def coroutine(func: Any) -> Any:
    """Lets `await` take the generators that a function makes."""
    if not callable(func):
        raise TypeError("types.coroutine() expects a callable")
    target: Any = func
    if type(target) is not FunctionType:
        from functools import wraps

        @wraps(func)
        def delegate(*args: Any, **kwargs: Any) -> Any:
            result: Any = func(*args, **kwargs)
            return (yield from result.__await__() if hasattr(result, "__await__") else result)

        target = delegate
    target._is_iterable_coroutine = True
    return target
