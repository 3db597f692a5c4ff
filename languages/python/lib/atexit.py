"""Functions to call as the program ends."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_callbacks: list[tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]] = []


def register(func: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Callable[..., Any]:
    """Has a function called at exit, before those that were registered earlier."""
    if not callable(func):
        raise TypeError("the first argument must be callable")
    _callbacks.append((func, args, kwargs))
    return func


def unregister(func: object, /) -> None:
    """Takes back every registration of a function."""
    _callbacks[:] = [each for each in _callbacks if each[0] is not func and each[0] != func]


def _clear() -> None:
    _callbacks.clear()


def _ncallbacks() -> int:
    return len(_callbacks)


def _run_exitfuncs() -> None:
    for func, args, kwargs in _callbacks[::-1]:
        try:
            func(*args, **kwargs)
        except BaseException as error:  # noqa: BLE001
            from traceback import print_exception

            print(f"Exception ignored in atexit callback {func!r}:", file=sys.stderr)
            print_exception(error)
    _callbacks.clear()
