"""Tools for functions and other callables."""

from _functools import reduce

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from ._dispatch import singledispatch, singledispatchmethod
    from ._partial import Placeholder, partial, partialmethod

    Function = Callable[..., Any]

__all__ = [
    "WRAPPER_ASSIGNMENTS", "WRAPPER_UPDATES", "Placeholder", "cache", "cached_property",
    "cmp_to_key", "lru_cache", "partial", "partialmethod", "reduce", "singledispatch",
    "singledispatchmethod", "total_ordering", "update_wrapper", "wraps",
]  # fmt: skip

WRAPPER_ASSIGNMENTS = (
    "__module__", "__name__", "__qualname__", "__doc__", "__annotate__", "__type_params__",
)  # fmt: skip
WRAPPER_UPDATES = ("__dict__",)

_MISSING: Any = object()
_KEYWORDS = object()
_GenericAlias: Any = type(list[int])
_cache_info_class: Any = None


def __getattr__(name: str) -> Any:
    # These parts are compiled only when a program asks for them.
    part: Any
    if name in ("Placeholder", "partial", "partialmethod"):
        from . import _partial as part
    elif name in ("singledispatch", "singledispatchmethod"):
        from . import _dispatch as part
    else:
        raise AttributeError(f"module 'functools' has no attribute {name!r}")
    value = globals()[name] = getattr(part, name)
    return value


def update_wrapper(
    wrapper: Any,
    wrapped: Any,
    assigned: Iterable[str] = WRAPPER_ASSIGNMENTS,
    updated: Iterable[str] = WRAPPER_UPDATES,
) -> Any:
    """Gives a wrapper the name, docstring and attributes of what it wraps."""
    for name in assigned:
        value = getattr(wrapped, name, _MISSING)
        if value is not _MISSING:
            setattr(wrapper, name, value)
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, ()))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(
    wrapped: Any,
    assigned: Iterable[str] = WRAPPER_ASSIGNMENTS,
    updated: Iterable[str] = WRAPPER_UPDATES,
) -> Function:
    """Gives update_wrapper as a decorator."""
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


class KeyWrapper:
    """A sort key that orders by a comparison function."""

    __slots__ = ("_compare", "obj")

    def __init__(self, compare: Function, obj: Any) -> None:
        self._compare = compare
        self.obj = obj

    def __call__(self, obj: Any) -> Any:
        return KeyWrapper(self._compare, obj)

    def _against(self, other: Any) -> Any:
        if type(other) is not KeyWrapper:
            raise TypeError("other argument must be K instance")
        return self._compare(self.obj, other.obj)

    def __lt__(self, other: Any) -> Any:
        # Sorting uses only this one, so it saves the call.
        if type(other) is KeyWrapper:
            return self._compare(self.obj, other.obj) < 0
        return self._against(other)

    def __le__(self, other: Any) -> Any:
        return self._against(other) <= 0

    def __gt__(self, other: Any) -> Any:
        return self._against(other) > 0

    def __ge__(self, other: Any) -> Any:
        return self._against(other) >= 0

    def __eq__(self, other: object) -> Any:
        return self._against(other) == 0


def cmp_to_key(mycmp: Function) -> Function:
    """Turns a comparison function into a key function."""
    return KeyWrapper(mycmp, None)


def _derive_order(name: str, root: str) -> Function:
    opposite = name[2] != root[2]
    # What the root says of equal operands, once reversed, may be the wrong answer for `name`.
    for_equal = name[3] == "e"
    check_equal = ((root[3] == "e") != opposite) != for_equal

    def compare(self: Any, other: Any) -> Any:
        result = getattr(type(self), root)(self, other)
        if result is NotImplemented:
            return result
        if opposite:
            result = not result
        if not check_equal:
            return result
        return (result or self == other) if for_equal else (result and self != other)

    compare.__name__ = name
    return compare


def total_ordering(cls: Any) -> Any:
    """Fills in the ordering methods of a class from one of them and __eq__."""
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    defined = [name for name in names if getattr(cls, name, None) is not getattr(object, name)]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in names:
        if name not in defined:
            setattr(cls, name, _derive_order(name, defined[0]))
    return cls


def _full_key(args: tuple[Any, ...], kwargs: dict[str, Any], typed: bool) -> tuple[Any, ...]:
    key = (*args, _KEYWORDS, *kwargs.items()) if kwargs else args
    if typed:
        return (*key, *map(type, args), *map(type, kwargs.values()))
    return key


def _cached(function: Any, maxsize: int | None, typed: bool) -> Any:
    # The dict's order is the order of use. A lone int or str is its own key.
    results: dict[Any, Any] = {}
    hits = misses = 0
    limit = maxsize or 0

    def uncached(*args: Any, **kwargs: Any) -> Any:
        nonlocal misses
        misses += 1
        return function(*args, **kwargs)

    def unbounded(*args: Any, **kwargs: Any) -> Any:
        nonlocal hits, misses
        key: Any = args
        if kwargs or typed:
            key = _full_key(args, kwargs, typed)
        elif len(args) == 1 and (type(args[0]) is int or type(args[0]) is str):
            key = args[0]
        result = results.get(key, _MISSING)
        if result is _MISSING:
            misses += 1
            results[key] = result = function(*args, **kwargs) if kwargs else function(*args)
        else:
            hits += 1
        return result

    def bounded(*args: Any, **kwargs: Any) -> Any:
        nonlocal hits, misses
        key: Any = args
        if kwargs or typed:
            key = _full_key(args, kwargs, typed)
        elif len(args) == 1 and (type(args[0]) is int or type(args[0]) is str):
            key = args[0]
        result = results.pop(key, _MISSING)
        if result is _MISSING:
            misses += 1
            results[key] = result = function(*args, **kwargs) if kwargs else function(*args)
            if len(results) > limit:
                del results[next(iter(results))]
        else:
            hits += 1
            results[key] = result
        return result

    # For a function of one parameter, the usual call packs no arguments.
    def unbounded_unary(arg: Any = _MISSING, /, *more: Any, **kwargs: Any) -> Any:
        nonlocal hits, misses
        if more or kwargs or arg is _MISSING:
            return unbounded(**kwargs) if arg is _MISSING else unbounded(arg, *more, **kwargs)
        key = arg if type(arg) is int or type(arg) is str else (arg,)
        result = results.get(key, _MISSING)
        if result is _MISSING:
            misses += 1
            results[key] = result = function(arg)
        else:
            hits += 1
        return result

    def bounded_unary(arg: Any = _MISSING, /, *more: Any, **kwargs: Any) -> Any:
        nonlocal hits, misses
        if more or kwargs or arg is _MISSING:
            return bounded(**kwargs) if arg is _MISSING else bounded(arg, *more, **kwargs)
        key = arg if type(arg) is int or type(arg) is str else (arg,)
        result = results.pop(key, _MISSING)
        if result is _MISSING:
            misses += 1
            results[key] = result = function(arg)
            if len(results) > limit:
                del results[next(iter(results))]
        else:
            hits += 1
            results[key] = result
        return result

    def cache_info() -> Any:
        global _cache_info_class
        if _cache_info_class is None:
            import collections

            make: Any = collections.namedtuple
            _cache_info_class = make("CacheInfo", "hits misses maxsize currsize", module=__name__)
        return _cache_info_class(hits, misses, maxsize, len(results))

    def cache_clear() -> None:
        nonlocal hits, misses
        hits = misses = 0
        results.clear()

    unary = not typed and getattr(getattr(function, "__code__", None), "co_argcount", 0) == 1
    wrapper: Any
    if maxsize is None:
        wrapper = unbounded_unary if unary else unbounded
    elif maxsize:
        wrapper = bounded_unary if unary else bounded
    else:
        wrapper = uncached
    update_wrapper(wrapper, function)
    wrapper.cache_info = cache_info
    wrapper.cache_clear = cache_clear
    wrapper.cache_parameters = lambda: {"maxsize": maxsize, "typed": typed}
    return wrapper


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    """Makes a function remember the results of its most recent calls."""
    if isinstance(maxsize, int):
        maxsize = max(maxsize, 0)
    elif callable(maxsize):
        return _cached(maxsize, 128, typed)
    elif maxsize is not None:
        raise TypeError("Expected first argument to be an integer, a callable, or None")

    def decorate(user_function: Function) -> Any:
        if not callable(user_function):
            raise TypeError("the first argument must be callable")
        return _cached(user_function, maxsize, typed)

    return decorate


def cache(user_function: Function, /) -> Any:
    """Makes a function remember the results of all its calls."""
    return lru_cache(None)(user_function)


class cached_property:
    """A property that is computed once and then kept in the instance."""

    def __init__(self, func: Function) -> None:
        self.func = func
        self.attrname: str | None = None
        self.__doc__ = func.__doc__
        self.__module__ = func.__module__

    def __set_name__(self, owner: type, name: str) -> None:
        if self.attrname not in (None, name):
            raise TypeError(
                "Cannot assign the same cached_property to two different names "
                f"({self.attrname!r} and {name!r})."
            )
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        name = self.attrname
        if name is None:
            raise TypeError(
                "Cannot use cached_property instance without calling __set_name__ on it."
            )
        try:
            attributes = instance.__dict__
        except AttributeError:
            raise TypeError(
                f"No '__dict__' attribute on {type(instance).__name__!r} "
                f"instance to cache {name!r} property."
            ) from None
        value = attributes.get(name, _MISSING)
        if value is _MISSING:
            attributes[name] = value = self.func(instance)
        return value

    def __class_getitem__(cls, item: Any) -> Any:
        return _GenericAlias(cls, item)
