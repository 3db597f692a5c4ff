"""Exception groups, and the two steps of `except*`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class BaseExceptionGroup(BaseException):
    """Several exceptions raised as one."""

    __module__ = "builtins"
    __slots__ = ("_exceptions", "_message")

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        if len(args) != 2:
            raise TypeError(
                f"BaseExceptionGroup.__new__() takes exactly 2 arguments ({len(args)} given)"
            )
        message, given = args
        if not isinstance(message, str):
            kind = "None" if message is None else type(message).__name__
            raise TypeError(f"BaseExceptionGroup.__new__() argument 1 must be str, not {kind}")
        if isinstance(given, dict) or not hasattr(type(given), "__getitem__"):
            raise TypeError("second argument (exceptions) must be a sequence")
        exceptions = tuple(given)
        if not exceptions:
            raise ValueError("second argument (exceptions) must be a non-empty sequence")
        ordinary = True
        for index, each in enumerate(exceptions):
            if not isinstance(each, BaseException):
                raise ValueError(  # noqa: TRY004
                    f"Item {index} of second argument (exceptions) is not an exception"
                )
            ordinary = ordinary and isinstance(each, Exception)
        if not ordinary and issubclass(cls, Exception):
            where = "an ExceptionGroup" if cls is ExceptionGroup else repr(cls.__name__)
            raise TypeError(f"Cannot nest BaseExceptions in {where}")
        chosen = ExceptionGroup if ordinary and cls is BaseExceptionGroup else cls
        self: Any = BaseException.__new__(chosen, *args)
        self._message = message
        self._exceptions = exceptions
        return self

    def __class_getitem__(cls, item: object) -> Any:
        alias: Any = type(list[int])
        return alias(cls, item)

    @property
    def message(self: Any) -> Any:
        return self._message

    @message.setter
    def message(self, value: object) -> None:
        raise AttributeError("readonly attribute")

    @property
    def exceptions(self: Any) -> Any:
        return self._exceptions

    @exceptions.setter
    def exceptions(self, value: object) -> None:
        raise AttributeError("readonly attribute")

    def __str__(self: Any) -> str:
        count = len(self._exceptions)
        return f"{self._message} ({count} sub-exception{'s' if count > 1 else ''})"

    def __repr__(self: Any) -> str:
        listed = len(self.args) == 2 and isinstance(self.args[1], list)
        shown = list(self._exceptions) if listed else self._exceptions
        return f"{type(self).__name__}({self._message!r}, {shown!r})"

    def derive(self: Any, excs: Any, /) -> Any:
        return BaseExceptionGroup(self._message, excs)

    def split(self, condition: Any, /) -> tuple[Any, Any]:
        return _divide(self, _predicate(condition), True)

    def subgroup(self, condition: Any, /) -> Any:
        return _divide(self, _predicate(condition), False)[0]


class ExceptionGroup(BaseExceptionGroup, Exception):
    __module__ = "builtins"


def _exception_types(condition: Any) -> tuple[Any, ...] | None:
    kinds = condition if isinstance(condition, tuple) else (condition,)
    for kind in kinds:
        if not (isinstance(kind, type) and issubclass(kind, BaseException)):
            return None
    return kinds


def _predicate(condition: Any) -> Any:
    if callable(condition) and not isinstance(condition, type):
        return condition
    if _exception_types(condition) is None:
        raise TypeError(
            "expected an exception type, a tuple of exception types, "
            "or a callable (other than a class)"
        )
    return lambda error: isinstance(error, condition)


def _divide(error: Any, matches: Callable[[Any], object], keep_rest: bool) -> tuple[Any, Any]:
    if matches(error):
        return error, None
    if not isinstance(error, BaseExceptionGroup):
        return None, error if keep_rest else None
    parts = [_divide(each, matches, keep_rest) for each in error.exceptions]
    return (
        _part(error, [matched for matched, _ in parts if matched is not None]),
        _part(error, [rest for _, rest in parts if rest is not None]),
    )


def _part(group: Any, exceptions: list[Any]) -> Any:
    """Makes a group of `exceptions` with the history of `group`."""
    if not exceptions:
        return None
    part = group.derive(exceptions)
    if not isinstance(part, BaseExceptionGroup):
        raise TypeError("derive must return an instance of BaseExceptionGroup")
    part.__traceback__ = group.__traceback__
    part.__context__ = group.__context__
    part.__cause__ = group.__cause__
    notes = getattr(group, "__notes__", None)
    if isinstance(notes, (list, tuple)):
        part.__notes__ = list(notes)
    return part


def split(exception: Any, condition: Any) -> tuple[Any, Any]:
    """Gives what an `except*` clause catches and what it leaves."""
    kinds = _exception_types(condition)
    if kinds is None:
        raise TypeError("catching classes that do not inherit from BaseException is not allowed")
    if any(issubclass(kind, BaseExceptionGroup) for kind in kinds):
        raise TypeError("catching ExceptionGroup with except* is not allowed. Use except instead.")
    is_group = isinstance(exception, BaseExceptionGroup)
    if isinstance(exception, kinds):
        return exception if is_group else BaseExceptionGroup("", (exception,)), None
    if not is_group:
        return None, exception
    pair = exception.split(condition)
    name = type(exception).__name__
    if type(pair) is not tuple:
        raise TypeError(f"{name}.split must return a tuple, not {type(pair).__name__}")
    if len(pair) < 2:
        raise TypeError(f"{name}.split must return a 2-tuple, got tuple of size {len(pair)}")
    return pair[0], pair[1]


def _leaves(error: Any) -> list[Any]:
    if isinstance(error, BaseExceptionGroup):
        return [leaf for each in error.exceptions for leaf in _leaves(each)]
    return [error]


def recombine(original: Any, raised: list[Any]) -> Any:
    """Gives what leaves a `try` statement after its `except*` clauses, or None."""
    raised = [error for error in raised if error is not None]
    if not raised:
        return None
    if not isinstance(original, BaseExceptionGroup):
        return raised[0]
    result = []
    kept: set[int] = set()
    for error in raised:
        # A part that was re-raised or never caught still has the history of the whole.
        if (
            error.__traceback__ is original.__traceback__
            and error.__cause__ is original.__cause__
            and error.__context__ is original.__context__
        ):
            kept.update(map(id, _leaves(error)))
        else:
            result.append(error)
    remainder = _divide(original, lambda error: id(error) in kept, False)[0]
    if remainder is not None:
        result.append(remainder)
    if len(result) > 1:
        return BaseExceptionGroup("", result)
    return result[0] if result else None
