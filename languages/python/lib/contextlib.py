"""Tools for the with statement."""

import sys
from abc import ABC, abstractmethod
from functools import wraps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__ = [
    "AbstractAsyncContextManager", "AbstractContextManager", "AsyncContextDecorator",
    "AsyncExitStack", "ContextDecorator", "ExitStack", "aclosing", "asynccontextmanager", "chdir",
    "closing", "contextmanager", "nullcontext", "redirect_stderr", "redirect_stdout", "suppress",
]  # fmt: skip

_generic: Any = classmethod(type(list[int]))
_GENERATOR, _COROUTINE, _ASYNC_GENERATOR = 0x20, 0x80, 0x200


def _implements(cls: type, enter: str, leave: str) -> Any:
    if getattr(cls, enter, None) is None or getattr(cls, leave, None) is None:
        return NotImplemented
    return True


class AbstractContextManager(ABC):
    """Anything with __enter__ and __exit__."""

    __slots__ = ()
    __class_getitem__ = _generic

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, kind: Any, error: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        if cls is AbstractContextManager:
            return _implements(other, "__enter__", "__exit__")
        return NotImplemented


class AbstractAsyncContextManager(ABC):
    """Anything with __aenter__ and __aexit__."""

    __slots__ = ()
    __class_getitem__ = _generic

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        if cls is AbstractAsyncContextManager:
            return _implements(other, "__aenter__", "__aexit__")
        return NotImplemented


def _flags(function: Any) -> int:
    return getattr(getattr(function, "__code__", None), "co_flags", 0)


class ContextDecorator:
    """Lets a context manager decorate a function, and run around each call."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        def plain(*args: Any, **kwargs: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwargs)

        def generator(*args: Any, **kwargs: Any) -> Any:
            with self._recreate_cm():
                return (yield from func(*args, **kwargs))

        async def coroutine(*args: Any, **kwargs: Any) -> Any:
            with self._recreate_cm():
                return await func(*args, **kwargs)

        async def async_generator(*args: Any, **kwargs: Any) -> Any:
            with self._recreate_cm():
                async with aclosing(func(*args, **kwargs)) as items:
                    async for item in items:
                        yield item

        kinds = {_GENERATOR: generator, _COROUTINE: coroutine, _ASYNC_GENERATOR: async_generator}
        return wraps(func)(kinds.get(_flags(func) & sum(kinds), plain))


class AsyncContextDecorator:
    """Lets an asynchronous context manager decorate a function, and run around each call."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        async def coroutine(*args: Any, **kwargs: Any) -> Any:
            async with self._recreate_cm():
                result = func(*args, **kwargs)
                return await result if hasattr(result, "__await__") else result

        async def async_generator(*args: Any, **kwargs: Any) -> Any:
            async with self._recreate_cm(), aclosing(func(*args, **kwargs)) as items:
                async for item in items:
                    yield item

        return wraps(func)(async_generator if _flags(func) & _ASYNC_GENERATOR else coroutine)


def _came_back(raised: BaseException, thrown: BaseException) -> bool:
    # A generator turns a StopIteration that passes through it into a RuntimeError.
    return raised is thrown or (
        isinstance(thrown, (StopIteration, StopAsyncIteration))
        and isinstance(raised, RuntimeError)
        and raised.__cause__ is thrown
    )


class _FromGenerator:
    def __init__(self, func: Any, args: tuple[Any, ...], kwds: dict[str, Any]) -> None:
        self.gen = func(*args, **kwds)
        self.func = func
        self.args = args
        self.kwds = kwds

    def _recreate_cm(self) -> Any:
        return type(self)(self.func, self.args, self.kwds)


class _GeneratorContextManager(_FromGenerator, AbstractContextManager, ContextDecorator):
    def __enter__(self) -> Any:
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if kind is None:
            for _ in self.gen:
                self.gen.close()
                raise RuntimeError("generator didn't stop")
            return False
        if error is None:
            error = kind()
        try:
            self.gen.throw(error)
        except StopIteration as stop:
            return stop is not error
        except BaseException as raised:
            if not _came_back(raised, error):
                raise
            error.__traceback__ = traceback
            return False
        self.gen.close()
        raise RuntimeError("generator didn't stop after throw()")


class _AsyncGeneratorContextManager(
    _FromGenerator, AbstractAsyncContextManager, AsyncContextDecorator
):
    async def __aenter__(self) -> Any:
        async for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if kind is None:
            async for _ in self.gen:
                await self.gen.aclose()
                raise RuntimeError("generator didn't stop")
            return False
        if error is None:
            error = kind()
        try:
            await self.gen.athrow(error)
        except StopAsyncIteration as stop:
            return stop is not error
        except BaseException as raised:
            if not _came_back(raised, error):
                raise
            error.__traceback__ = traceback
            return False
        await self.gen.aclose()
        raise RuntimeError("generator didn't stop after athrow()")


def contextmanager(func: Any) -> Any:
    """Makes context managers from a generator function that yields once."""
    return wraps(func)(lambda *args, **kwds: _GeneratorContextManager(func, args, kwds))


def asynccontextmanager(func: Any) -> Any:
    """Makes context managers from an asynchronous generator function that yields once."""
    return wraps(func)(lambda *args, **kwds: _AsyncGeneratorContextManager(func, args, kwds))


class closing(AbstractContextManager):
    """Calls close() on a thing at the end of the block."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self.thing.close()


class aclosing(AbstractAsyncContextManager):
    """Awaits aclose() on a thing at the end of the block."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> None:
        await self.thing.aclose()


class nullcontext(AbstractContextManager, AbstractAsyncContextManager):
    """Does nothing."""

    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        pass

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> None:
        pass


class suppress(AbstractContextManager):
    """Swallows the given exceptions."""

    def __init__(self, *exceptions: type[BaseException]) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if kind is None:
            return False
        if issubclass(kind, self._exceptions):
            return True
        if not isinstance(error, BaseExceptionGroup):
            return False
        rest = error.split(self._exceptions)[1]
        if rest is not None:
            raise rest
        return True


class _Redirect(AbstractContextManager):
    _stream = ""

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._saved: list[Any] = []

    def __enter__(self) -> Any:
        self._saved.append(getattr(sys, self._stream))
        setattr(sys, self._stream, self._target)
        return self._target

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        setattr(sys, self._stream, self._saved.pop())


class redirect_stdout(_Redirect):
    """Replaces sys.stdout for the block."""

    _stream = "stdout"


class redirect_stderr(_Redirect):
    """Replaces sys.stderr for the block."""

    _stream = "stderr"


class chdir(AbstractContextManager):
    """Changes the working directory for the block."""

    def __init__(self, path: Any) -> None:
        self.path = path
        self._saved: list[str] = []

    def __enter__(self) -> None:
        import os

        self._saved.append(os.getcwd())
        os.chdir(self.path)

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        import os

        os.chdir(self._saved.pop())


def _special(manager: Any, name: str) -> Any:
    cls = type(manager)
    for base in cls.__mro__:
        if name in base.__dict__:
            method = base.__dict__[name]
            return method.__get__(manager, cls) if hasattr(method, "__get__") else method
    return None


def _protocol(manager: Any, enter: str, leave: str, what: str) -> tuple[Any, Any]:
    methods = _special(manager, enter), _special(manager, leave)
    if None in methods:
        name = f"{type(manager).__module__}.{type(manager).__qualname__}"
        raise TypeError(f"'{name}' object does not support the {what} protocol")
    return methods


class _Unwinding:
    """The exception in flight while a stack runs its exits."""

    def __init__(self, error: Any) -> None:
        self.original = self.error = error
        self.handled = sys.exception()

    def details(self) -> tuple[Any, Any, Any]:
        error = self.error
        return (None, None, None) if error is None else (type(error), error, error.__traceback__)

    def replace(self, raised: BaseException) -> None:
        # Chain it to the exception in flight, as nested with statements would have.
        link = raised
        while link is not self.error and link.__context__ is not None:
            if link.__context__ is self.handled:
                link.__context__ = self.error
                break
            link = link.__context__
        self.error = raised

    def finish(self) -> bool:
        error = self.error
        if error is None or error is self.original:
            return error is not self.original
        context = error.__context__
        try:
            raise error
        finally:
            error.__context__ = context


class _Stack:
    def __init__(self) -> None:
        self._exits: list[tuple[Any, bool]] = []  # Each exit, and whether to await it.

    def pop_all(self) -> Self:
        """Moves the exits to a new stack."""
        other = type(self)()
        other._exits, self._exits = self._exits, []
        return other

    def push(self, exit: Any) -> Any:
        """Adds the __exit__ of a manager, or a function that acts as one."""
        self._exits.append((_special(exit, "__exit__") or exit, False))
        return exit

    def enter_context(self, cm: Any) -> Any:
        """Enters a manager and adds its __exit__."""
        enter, leave = _protocol(cm, "__enter__", "__exit__", "context manager")
        result = enter()
        self._exits.append((leave, False))
        return result

    def callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        """Adds a call, which cannot swallow exceptions."""

        def leave(*details: Any) -> None:
            callback(*args, **kwds)

        self._exits.append((leave, False))
        return callback


class ExitStack(_Stack, AbstractContextManager):
    """Gathers managers and callbacks, and leaves them in reverse order."""

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        unwinding = _Unwinding(error)
        while self._exits:
            try:
                if self._exits.pop()[0](*unwinding.details()):
                    unwinding.error = None
            except BaseException as raised:  # noqa: BLE001
                unwinding.replace(raised)
        return unwinding.finish()

    def close(self) -> None:
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack, AbstractAsyncContextManager):
    """An ExitStack that also takes asynchronous managers and callbacks."""

    async def enter_async_context(self, cm: Any) -> Any:
        enter, leave = _protocol(cm, "__aenter__", "__aexit__", "asynchronous context manager")
        result = await enter()
        self._exits.append((leave, True))
        return result

    def push_async_exit(self, exit: Any) -> Any:
        self._exits.append((_special(exit, "__aexit__") or exit, True))
        return exit

    def push_async_callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        async def leave(*details: Any) -> None:
            await callback(*args, **kwds)

        self._exits.append((leave, True))
        return callback

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        unwinding = _Unwinding(error)
        while self._exits:
            leave, awaited = self._exits.pop()
            try:
                result = leave(*unwinding.details())
                if await result if awaited else result:
                    unwinding.error = None
            except BaseException as raised:  # noqa: BLE001
                unwinding.replace(raised)
        return unwinding.finish()

    async def aclose(self) -> None:
        await self.__aexit__(None, None, None)
