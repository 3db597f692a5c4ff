"""Abstract base classes."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "ABC", "ABCMeta", "abstractclassmethod", "abstractmethod", "abstractproperty",
    "abstractstaticmethod", "get_cache_token", "update_abstractmethods",
]  # fmt: skip

_registrations = 0
# The caches that hold a "no", which the next registration may make wrong.
_refusing: dict[int, dict[type, bool]] = {}


def abstractmethod(funcobj: Any) -> Any:
    """Marks a method that a subclass must override before it can have instances."""
    funcobj.__isabstractmethod__ = True
    return funcobj


class abstractclassmethod(classmethod):
    """The old spelling of classmethod over abstractmethod."""

    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractstaticmethod(staticmethod):
    """The old spelling of staticmethod over abstractmethod."""

    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractproperty(property):
    """The old spelling of property over abstractmethod."""

    __isabstractmethod__ = True


def get_cache_token() -> int:
    """Gives a value that changes whenever a virtual subclass is registered."""
    return _registrations


def _find_abstract(cls: type) -> frozenset[str]:
    names = [
        name
        for name, value in cls.__dict__.items()
        if getattr(value, "__isabstractmethod__", False)
    ]
    for base in cls.__bases__:
        for name in getattr(base, "__abstractmethods__", ()):
            if getattr(getattr(cls, name, None), "__isabstractmethod__", False):
                names.append(name)
    return frozenset(names)


def update_abstractmethods(cls: Any) -> Any:
    """Works out again which methods of a class are abstract."""
    if hasattr(cls, "__abstractmethods__"):
        cls.__abstractmethods__ = _find_abstract(cls)
    return cls


def _is_subclass(subclass: Any, cls: Any) -> bool:
    """Is `issubclass` for a search through many classes, which a protocol must not refuse."""
    check = getattr(type(cls), "_abc_includes", None)
    return issubclass(subclass, cls) if check is None else check(cls, subclass)


def _decide(cls: Any, subclass: type) -> bool:
    verdict = cls.__subclasshook__(subclass)
    if verdict is True or verdict is False:
        return verdict
    if verdict is not NotImplemented:
        raise AssertionError("__subclasshook__ must return either False, True, or NotImplemented")
    if cls in subclass.__mro__:
        return True
    for other in cls._abc_registry + type.__subclasses__(cls):
        if _is_subclass(subclass, other):
            return True
    return False


class ABCMeta(type):
    """The metaclass of abstract base classes."""

    if TYPE_CHECKING:
        _abc_cache: dict[type, bool]
        _abc_registry: list[type]

    def __new__(
        mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **kwargs: Any
    ) -> Any:
        cls = super().__new__(mcls, name, bases, namespace, **kwargs)
        type.__setattr__(cls, "_abc_cache", {})
        type.__setattr__(cls, "_abc_registry", [])
        type.__setattr__(cls, "__abstractmethods__", _find_abstract(cls))
        return cls

    def register(cls, subclass: Any) -> Any:
        """Makes a class a virtual subclass, and returns it."""
        global _registrations
        registry = cls._abc_registry
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if _is_subclass(subclass, cls):
            return subclass
        if _is_subclass(cls, subclass):
            raise RuntimeError("Refusing to create an inheritance cycle")
        registry.append(subclass)
        _registrations += 1
        for cache in _refusing.values():
            for refused in [each for each, verdict in cache.items() if not verdict]:
                del cache[refused]
        _refusing.clear()
        kind = getattr(cls, "__match_kind__", None)
        if kind is not None:
            try:
                type.__setattr__(subclass, "__match_kind__", kind)
            except TypeError:
                pass  # A built-in class knows its own kind.
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        claimed = instance.__class__
        verdict = cls._abc_cache.get(claimed)
        if verdict:
            return True
        actual = type(instance)
        if actual is claimed:
            return verdict is None and cls.__subclasscheck__(actual)
        return cls.__subclasscheck__(claimed) or cls.__subclasscheck__(actual)

    def __subclasscheck__(cls, subclass: Any) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        cache = cls._abc_cache
        verdict = cache.get(subclass)
        if verdict is None:
            verdict = _decide(cls, subclass)
            # The cache keeps its classes alive, so it is bounded.
            if len(cache) >= 1024:
                cache.clear()
            cache[subclass] = verdict
            if not verdict:
                _refusing[id(cache)] = cache
        return verdict


class ABC(metaclass=ABCMeta):
    """A base class whose metaclass is ABCMeta."""

    __slots__ = ()
