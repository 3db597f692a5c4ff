"""Callables with some of their arguments given in advance."""

from . import _GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self


class _PlaceholderType:
    """Keeps a position free for an argument of the call."""

    __module__ = "functools"
    __slots__ = ()

    def __repr__(self) -> str:
        return "Placeholder"

    def __reduce__(self) -> str:
        return "Placeholder"


Placeholder = _PlaceholderType()
_Method: Any = type(Placeholder.__repr__)
_showing: set[int] = set()


def _fill(given: tuple[Any, ...], args: tuple[Any, ...]) -> tuple[Any, ...]:
    rest = iter(args)
    return (*[next(rest, each) if each is Placeholder else each for each in given], *rest)


def _prepare(self: Any, func: Any, args: tuple[Any, ...], keywords: Any, nested: bool) -> None:
    if args and args[-1] is Placeholder:
        raise TypeError("trailing Placeholders are not allowed")
    for value in keywords.values():
        if value is Placeholder:
            raise TypeError("Placeholder cannot be passed as a keyword argument")
    if nested:
        func, args, keywords = func.func, _fill(func.args, args), func.keywords | keywords
    self.func = func
    self.args = args
    self.keywords = keywords
    holes = 0
    for value in args:
        if value is Placeholder:
            holes += 1
    self._holes = holes


def _arguments(self: Any, args: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(args) < self._holes:
        raise TypeError(
            f"missing positional arguments in '{type(self).__name__}' call; "
            f"expected at least {self._holes}, got {len(args)}"
        )
    return _fill(self.args, args) if self._holes else self.args + args


def _show(self: Any) -> str:
    if id(self) in _showing:
        return "..."
    _showing.add(id(self))
    try:
        shown = [repr(self.func), *map(repr, self.args)]
        shown += [f"{name}={value!r}" for name, value in self.keywords.items()]
    finally:
        _showing.discard(id(self))
    return f"{type(self).__module__}.{type(self).__qualname__}({', '.join(shown)})"


class partial:
    """A callable with some of its arguments given in advance."""

    __module__ = "functools"
    __slots__ = ("__dict__", "__weakref__", "_holes", "args", "func", "keywords")
    if TYPE_CHECKING:
        func: Any
        args: tuple[Any, ...]
        keywords: dict[str, Any]
        _holes: int

    def __new__(cls, func: Any, /, *args: Any, **keywords: Any) -> Self:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        self = object.__new__(cls)
        _prepare(self, func, args, keywords, type(func) is partial and not func.__dict__)
        return self

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        if self._holes:
            return self.func(*_arguments(self, args), **(self.keywords | keywords))
        given = self.args
        if keywords:
            return self.func(*(given + args), **(self.keywords | keywords))
        if self.keywords:
            return self.func(*(given + args), **self.keywords)
        if len(args) == 1 and len(given) == 1:
            return self.func(given[0], args[0])
        return self.func(*(given + args))

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return self if instance is None else _Method(self, instance)

    def __reduce__(self) -> tuple[Any, ...]:
        state = self.func, self.args, self.keywords, self.__dict__ or None
        return type(self), (self.func,), state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        func, args, keywords, attributes = state
        _prepare(self, func, tuple(args), keywords or {}, False)
        self.__dict__.update(attributes or ())

    def __class_getitem__(cls, item: Any) -> Any:
        return _GenericAlias(cls, item)

    __repr__ = _show


class partialmethod:
    """A method with some of its arguments given in advance."""

    __module__ = "functools"
    if TYPE_CHECKING:
        func: Any
        args: tuple[Any, ...]
        keywords: dict[str, Any]

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"the first argument {func!r} must be a callable or a descriptor")
        _prepare(self, func, args, keywords, isinstance(func, partialmethod))

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        func = self.func
        bound = func.__get__(instance, owner) if hasattr(func, "__get__") else func
        if bound is not func:
            result: Any = partial(bound, *self.args, **self.keywords)
            if hasattr(bound, "__self__"):
                result.__self__ = bound.__self__
            return result

        def method(receiver: Any, /, *args: Any, **keywords: Any) -> Any:
            return func(receiver, *_arguments(self, args), **(self.keywords | keywords))

        method.__dict__["__isabstractmethod__"] = self.__isabstractmethod__
        return method if instance is None else _Method(method, instance)

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    def __class_getitem__(cls, item: Any) -> Any:
        return _GenericAlias(cls, item)

    __repr__ = _show
