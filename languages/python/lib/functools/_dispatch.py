"""Functions that choose an implementation by the class of their first argument."""

from abc import _is_subclass, get_cache_token  # type: ignore[attr-defined]

from . import _MISSING, update_wrapper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_Union: Any = type(int | str)
_MappingProxy: Any = type(type.__dict__)


def _classes(annotation: Any) -> tuple[type, ...]:
    members = annotation.__args__ if isinstance(annotation, _Union) else (annotation,)
    return members if all(isinstance(member, type) for member in members) else ()


def _annotated_classes(function: Any) -> tuple[type, ...]:
    plain = getattr(function, "__func__", function)
    annotations = getattr(plain, "__annotations__", None)
    if not annotations:
        raise TypeError(
            f"Invalid first argument to `register()`: {function!r}. Use either "
            "`@register(some_class)` or plain `@register` on an annotated function."
        )
    name, annotation = next(iter(annotations.items()))
    if isinstance(annotation, str):
        annotation = eval(annotation, plain.__globals__)
    classes = _classes(type(None) if annotation is None else annotation)
    if not classes:
        problem = "not all arguments are classes" if isinstance(annotation, _Union) else ""
        raise TypeError(
            f"Invalid annotation for {name!r}. {annotation!r} {problem or 'is not a class'}."
        )
    return classes


def _closest(cls: type, registry: dict[type, Any]) -> type:
    if cls in registry:
        return cls
    order = cls.__mro__
    matches = [each for each in registry if _is_subclass(cls, each) or each in order]
    ranked = []
    for match in matches:
        if any(other is not match and match in other.__mro__ for other in matches):
            continue
        if match in order:
            ranked.append((2 * order.index(match), match))
        else:
            # A virtual base comes just after the most basic class that implements it.
            last = max(i for i, base in enumerate(order) if _is_subclass(base, match))
            ranked.append((2 * last + 1, match))
    ranked.sort(key=lambda pair: pair[0])
    if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        raise RuntimeError(f"Ambiguous dispatch: {ranked[0][1]} or {ranked[1][1]}")
    return ranked[0][1]


def singledispatch(func: Any) -> Any:
    """Makes a function generic in the class of its first argument."""
    registry: dict[type, Any] = {object: func}
    chosen: dict[type, Any] = {}
    token: object = None  # Set once an abstract class is registered.

    def dispatch(cls: type) -> Any:
        nonlocal token
        if token is not None and token != get_cache_token():
            token = get_cache_token()
            chosen.clear()
        implementation = chosen.get(cls)
        if implementation is None:
            implementation = chosen[cls] = registry[_closest(cls, registry)]
        return implementation

    def register(cls: Any, func: Any = None) -> Any:
        nonlocal token
        classes = _classes(cls)
        if classes:
            if func is None:
                return lambda func: register(cls, func)
        elif func is None:
            func, classes = cls, _annotated_classes(cls)
        else:
            raise TypeError(
                f"Invalid first argument to `register()`. {cls!r} is not a class or union type."
            )
        for each in classes:
            registry[each] = func
            if hasattr(each, "__abstractmethods__"):
                token = get_cache_token()
        chosen.clear()
        return func

    def wrapper(first: Any = _MISSING, /, *args: Any, **kwargs: Any) -> Any:
        if first is _MISSING:
            name = getattr(func, "__name__", "singledispatch function")
            raise TypeError(f"{name} requires at least 1 positional argument")
        if args or kwargs:
            return dispatch(first.__class__)(first, *args, **kwargs)
        return dispatch(first.__class__)(first)

    generic = update_wrapper(wrapper, func)
    generic.register = register
    generic.dispatch = dispatch
    generic.registry = _MappingProxy(registry)
    generic._clear_cache = chosen.clear
    return generic


singledispatch.__module__ = "functools"


class _BoundDispatch:
    __slots__ = ("_instance", "_method", "_owner")

    def __init__(self, method: Any, instance: Any, owner: type | None) -> None:
        self._method = method
        self._instance = instance
        self._owner = owner

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        method = self._method
        # A plain method that is called through its class gets the instance first.
        position = int(self._instance is None and type(method.func) is type(singledispatch))
        if len(args) <= position:
            name = getattr(method.func, "__name__", "singledispatchmethod method")
            raise TypeError(f"{name} requires at least 1 positional argument")
        chosen = method.dispatcher.dispatch(args[position].__class__)
        if hasattr(chosen, "__get__"):
            chosen = chosen.__get__(self._instance, self._owner)
        return chosen(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        if name == "__wrapped__":
            return self._method.func
        return getattr(self._method if name == "register" else self._method.func, name)

    __doc__ = property(lambda self: self._method.func.__doc__)


class singledispatchmethod:
    """A method that is generic in the class of its first argument after self."""

    __module__ = "functools"

    def __init__(self, func: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.dispatcher = singledispatch(func)
        self.func = func

    def register(self, cls: Any, method: Any = None) -> Any:
        return self.dispatcher.register(cls, method)

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return _BoundDispatch(self, instance, owner)

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    def __repr__(self) -> str:
        return f"<single dispatch method descriptor {getattr(self.func, '__qualname__', '?')}>"
