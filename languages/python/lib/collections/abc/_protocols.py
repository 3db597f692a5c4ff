"""The abstract classes that any class with the right methods belongs to."""

from abc import ABCMeta, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_generic: Any = classmethod(type(list[int]))
_METHODS: dict[type, tuple[str, ...]] = {}


def _has_methods(cls: type, other: type) -> Any:
    if cls not in _METHODS:
        return NotImplemented
    for name in _METHODS[cls]:
        for base in other.__mro__:
            if name in base.__dict__:
                if base.__dict__[name] is None:
                    return NotImplemented
                break
        else:
            return NotImplemented
    return True


_structural: Any = classmethod(_has_methods)


def _exception(kind: Any, value: Any, traceback: Any) -> Any:
    if value is None:
        if traceback is None:
            return kind
        value = kind()
    return value if traceback is None else value.with_traceback(traceback)


def _close(resumable: Any, what: str) -> None:
    try:
        resumable.throw(GeneratorExit)
    except (GeneratorExit, StopIteration):
        return
    raise RuntimeError(f"{what} ignored GeneratorExit")


class Hashable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural

    @abstractmethod
    def __hash__(self) -> int:
        return 0


class Sized(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural

    @abstractmethod
    def __len__(self) -> int:
        return 0


class Container(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural
    __class_getitem__ = _generic

    @abstractmethod
    def __contains__(self, item: Any, /) -> bool:
        return False


class Iterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural
    __class_getitem__ = _generic

    @abstractmethod
    def __iter__(self) -> Any:
        return iter(())


class Iterator(Iterable):
    __slots__ = ()

    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration

    def __iter__(self) -> Any:
        return self


class Reversible(Iterable):
    __slots__ = ()

    @abstractmethod
    def __reversed__(self) -> Any:
        return iter(())


class Collection(Sized, Iterable, Container):
    __slots__ = ()


class Generator(Iterator):
    __slots__ = ()

    def __next__(self) -> Any:
        return self.send(None)

    @abstractmethod
    def send(self, value: Any) -> Any:
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise _exception(typ, val, tb)

    def close(self) -> None:
        _close(self, "generator")


class Awaitable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural
    __class_getitem__ = _generic

    @abstractmethod
    def __await__(self) -> Any:
        yield


class Coroutine(Awaitable):
    __slots__ = ()

    @abstractmethod
    def send(self, value: Any) -> Any:
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise _exception(typ, val, tb)

    def close(self) -> None:
        _close(self, "coroutine")


class AsyncIterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural
    __class_getitem__ = _generic

    @abstractmethod
    def __aiter__(self) -> Any:
        raise NotImplementedError


class AsyncIterator(AsyncIterable):
    __slots__ = ()

    @abstractmethod
    async def __anext__(self) -> Any:
        raise StopAsyncIteration

    def __aiter__(self) -> Any:
        return self


class AsyncGenerator(AsyncIterator):
    __slots__ = ()

    async def __anext__(self) -> Any:
        return await self.asend(None)

    @abstractmethod
    async def asend(self, value: Any) -> Any:
        raise StopAsyncIteration

    @abstractmethod
    async def athrow(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise _exception(typ, val, tb)

    async def aclose(self) -> None:
        try:
            await self.athrow(GeneratorExit)
        except (GeneratorExit, StopAsyncIteration):
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")


class Callable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural

    @abstractmethod
    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return False

    def __class_getitem__(cls, item: Any) -> Any:
        from ._callable import subscribe

        return subscribe(cls, item)


class Buffer(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _structural

    @abstractmethod
    def __buffer__(self, flags: int, /) -> memoryview:
        raise NotImplementedError


_METHODS.update(
    {
        Hashable: ("__hash__",),
        Sized: ("__len__",),
        Container: ("__contains__",),
        Iterable: ("__iter__",),
        Iterator: ("__iter__", "__next__"),
        Reversible: ("__iter__", "__reversed__"),
        Collection: ("__len__", "__iter__", "__contains__"),
        Generator: ("__iter__", "__next__", "send", "throw", "close"),
        Awaitable: ("__await__",),
        Coroutine: ("__await__", "send", "throw", "close"),
        AsyncIterable: ("__aiter__",),
        AsyncIterator: ("__aiter__", "__anext__"),
        AsyncGenerator: ("__aiter__", "__anext__", "asend", "athrow", "aclose"),
        Callable: ("__call__",),
        Buffer: ("__buffer__",),
    }
)
