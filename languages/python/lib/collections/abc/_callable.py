"""What Callable[[A, B], R] makes."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_GenericAlias: Any = type(list[int])


def _stands_for_parameters(item: Any) -> bool:
    return item is ... or type(item).__name__ == "ParamSpec" or "Concatenate[" in repr(item)[:20]


def _show(item: Any) -> str:
    return repr(_GenericAlias(list, (item,)))[len("list[") : -1]


class _CallableGenericAlias(_GenericAlias):
    __module__ = "collections.abc"
    __slots__ = ()

    def __repr__(self) -> str:
        *parameters, result = self.__args__
        shown = ", ".join(map(_show, parameters))
        if len(parameters) != 1 or not _stands_for_parameters(parameters[0]):
            shown = f"[{shown}]"
        return f"collections.abc.Callable[{shown}, {_show(result)}]"

    def __getitem__(self, item: Any) -> Any:
        arguments = _GenericAlias(self.__origin__, self.__args__)[item].__args__
        if isinstance(arguments[0], (list, tuple)):
            arguments = (*arguments[0], arguments[-1])
        return _CallableGenericAlias(self.__origin__, arguments)


def subscribe(origin: type, item: Any) -> Any:
    if not isinstance(item, tuple) or len(item) != 2:
        raise TypeError("Callable must be used as Callable[[arg, ...], result].")
    parameters, result = item
    if isinstance(parameters, (list, tuple)):
        return _CallableGenericAlias(origin, (*parameters, result))
    if _stands_for_parameters(parameters):
        return _CallableGenericAlias(origin, item)
    raise TypeError(
        f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {parameters}"
    )
