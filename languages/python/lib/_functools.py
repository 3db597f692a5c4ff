"""The functions of functools that do not become methods."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_MISSING: Any = object()


def reduce(function: Callable[..., Any], iterable: Iterable[Any], /, initial: Any = _MISSING) -> Any:
    """Folds the items into one value, from the left."""
    try:
        source = iter(iterable)
    except TypeError:
        raise TypeError("reduce() arg 2 must support iteration") from None
    if initial is _MISSING:
        initial = next(source, _MISSING)
        if initial is _MISSING:
            raise TypeError("reduce() of empty iterable with no initial value")
    for item in source:
        initial = function(initial, item)
    return initial
