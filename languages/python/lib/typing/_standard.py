"""The generic classes and protocols that typing defines itself."""

from abc import abstractmethod

from _typevars import TypeVar

from . import AnyStr
from ._aliases import Generic
from ._protocols import Protocol, runtime_checkable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_T = TypeVar("T", covariant=True)


def _define(name: str, base: Any, methods: str, properties: str = "") -> Any:
    """Makes a class whose methods are abstract and do nothing."""
    namespace: dict[str, Any] = {"__module__": "typing", "__slots__": ()}
    for each in methods.split():
        namespace[each] = abstractmethod(lambda self, *args, **kwargs: None)
    for each in properties.split():
        namespace[each] = property(abstractmethod(lambda self: None))
    if not isinstance(base, type):
        namespace["__orig_bases__"] = (base,)
        base = base.__origin__
    return type(base)(name, (base,), namespace)


SupportsAbs = runtime_checkable(_define("SupportsAbs", Protocol.__class_getitem__(_T), "__abs__"))
SupportsRound = runtime_checkable(
    _define("SupportsRound", Protocol.__class_getitem__(_T), "__round__")
)
SupportsBytes = runtime_checkable(_define("SupportsBytes", Protocol, "__bytes__"))
SupportsComplex = runtime_checkable(_define("SupportsComplex", Protocol, "__complex__"))
SupportsFloat = runtime_checkable(_define("SupportsFloat", Protocol, "__float__"))
SupportsIndex = runtime_checkable(_define("SupportsIndex", Protocol, "__index__"))
SupportsInt = runtime_checkable(_define("SupportsInt", Protocol, "__int__"))

IO = _define(
    "IO",
    Generic.__class_getitem__(AnyStr),
    "close fileno flush isatty read readable readline readlines seek seekable tell truncate "
    "writable write writelines __enter__ __exit__",
    "mode name closed",
)
BinaryIO = _define("BinaryIO", IO[bytes], "")
TextIO = _define("TextIO", IO[str], "", "buffer encoding errors line_buffering newlines")
