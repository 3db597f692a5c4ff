"""Forward references, and reading annotations that name what does not exist yet."""

import sys

from _generics import Union
from _typevars import Unionable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ForwardRef(Unionable):
    """An annotation kept as text."""

    __module__ = "annotationlib"

    def __init__(
        self, arg: str, *, module: str | None = None, owner: Any = None, is_class: bool = False
    ) -> None:
        if not isinstance(arg, str):
            raise TypeError(f"Forward reference must be a string -- got {arg!r}")
        self.__forward_arg__ = arg
        self.__forward_module__ = module
        self.__forward_is_class__ = is_class
        self.__owner__ = owner

    def evaluate(
        self, *, globals: Any = None, locals: Any = None, type_params: Any = None, owner: Any = None
    ) -> Any:
        owner = self.__owner__ if owner is None else owner
        if globals is None:
            module = self.__forward_module__ or getattr(owner, "__module__", "")
            globals = getattr(owner, "__globals__", None) or module_scope(module)
        if type_params is None:
            type_params = getattr(owner, "__type_params__", ())
        scope = {each.__name__: each for each in type_params}
        if locals is not None:
            scope.update(locals)
        elif isinstance(owner, type):
            scope.update(owner.__dict__)
        return _evaluate(self.__forward_arg__, globals, scope)

    def _key(self) -> tuple[Any, ...]:
        return (
            self.__forward_arg__,
            self.__forward_module__,
            self.__forward_is_class__,
            self.__owner__,
        )

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, ForwardRef) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        text = repr(self.__forward_arg__)
        if self.__forward_module__ is not None:
            text += f", module={self.__forward_module__!r}"
        if self.__forward_is_class__:
            text += ", is_class=True"
        if self.__owner__ is not None:
            text += f", owner={self.__owner__!r}"
        return f"ForwardRef({text})"


def module_scope(name: str) -> Any:
    """Gives the globals of a module, or none if it is not loaded."""
    return getattr(sys.modules.get(name), "__dict__", {})


def _evaluate(text: str, outer: Any, inner: Any) -> Any:
    return eval(f"({text},)[0]" if text.startswith("*") else text, outer, inner)


def source_texts(annotate: Any) -> Any:
    """Gives the source text of each annotation."""
    return annotate(4)


def partial_annotations(annotate: Any, namespace: Any, owner: Any = None) -> dict[str, Any]:
    """Evaluates a class's annotations one by one, with a ForwardRef for what is not defined."""
    scope = {each.__name__: each for each in namespace.get("__type_params__", ())}
    scope.update(namespace)
    outer = module_scope(namespace.get("__module__"))
    return {
        name: _partial_value(text, outer, dict(scope), owner)
        for name, text in source_texts(annotate).items()
    }


def _partial_value(text: str, outer: Any, scope: dict[str, Any], owner: Any) -> Any:
    complete = True
    while True:
        try:
            value = _evaluate(text, outer, scope)
        except NameError as error:
            if error.name is None or error.name in scope:
                break
            scope[error.name] = ForwardRef(error.name, owner=owner, is_class=True)
            complete = False
        except AttributeError, TypeError:
            break
        else:
            if complete or not (type(value) is Union and "|" in text):
                return value
            break
    return ForwardRef(text, owner=owner, is_class=True)
