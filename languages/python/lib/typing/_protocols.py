"""Classes that are matched by their members."""

from abc import ABCMeta

from ._aliases import Generic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NOT_MEMBERS = frozenset([
    "__abstractmethods__", "__annotate__", "__annotate_func__", "__annotations__",
    "__annotations_cache__", "__class_getitem__", "__dict__", "__doc__", "__final__",
    "__firstlineno__", "__init__", "__match_args__", "__match_kind__", "__module__", "__new__",
    "__non_callable_proto_members__", "__orig_bases__", "__orig_class__", "__parameters__",
    "__protocol_attrs__", "__qualname__", "__slots__", "__static_attributes__", "__subclasshook__",
    "__type_params__", "__weakref__", "_is_protocol", "_is_runtime_protocol",
])  # fmt: skip

# The standard classes that a protocol may extend.
_ALLOWED_BASES = frozenset([
    "AbstractAsyncContextManager", "AbstractContextManager", "AsyncIterable", "AsyncIterator",
    "Awaitable", "Buffer", "Callable", "Collection", "Container", "Hashable", "Iterable", "Iterator",
    "PathLike", "Reader", "Reversible", "Sized", "Writer",
])  # fmt: skip


def _annotated_names(cls: Any) -> Any:
    try:
        return cls.__annotations__
    except NameError, AttributeError, TypeError:
        from _forward import source_texts

        annotate = getattr(cls, "__annotate__", None)
        return source_texts(annotate) if annotate else ()


def _members(cls: Any) -> set[str]:
    names: set[str] = set()
    for base in cls.__mro__[:-1]:
        if base is not Generic and "_is_protocol_root" not in base.__dict__:
            names.update(base.__dict__, _annotated_names(base))
    return {name for name in names - _NOT_MEMBERS if not name.startswith("_abc_")}


def _require_runtime(cls: Any) -> None:
    if not getattr(cls, "_is_runtime_protocol", False):
        raise TypeError(
            "Instance and class checks can only be used with @runtime_checkable protocols"
        )


def _class_attribute(cls: type, name: str) -> Any:
    for base in cls.__mro__:
        if name in base.__dict__:
            return base.__dict__[name]
    return NotImplemented


def _has_member(protocol: Any, instance: object, name: str) -> bool:
    """Looks for a member without running properties or `__getattr__`."""
    value = _class_attribute(type(instance), name)
    if value is NotImplemented and isinstance(instance, type):
        value = _class_attribute(instance, name)
    if value is NotImplemented:
        try:
            value = object.__getattribute__(instance, name)
        except AttributeError:
            return False
    return value is not None or name in protocol.__non_callable_proto_members__


class _ProtocolMeta(ABCMeta):
    __module__ = "typing"

    def __init__(cls: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if cls._is_protocol:
            cls.__protocol_attrs__ = _members(cls)

    def _abc_includes(cls: Any, other: Any) -> bool:
        if cls is Protocol:
            return type.__subclasscheck__(cls, other)
        return super().__subclasscheck__(other)

    def __subclasscheck__(cls: Any, other: Any) -> bool:
        if cls._is_protocol and cls is not Protocol:
            if not isinstance(other, type):
                raise TypeError("issubclass() arg 1 must be a class")
            _require_runtime(cls)
            data = ", ".join(map(repr, sorted(cls.__non_callable_proto_members__)))
            if data:
                raise TypeError(
                    "Protocols with non-method members don't support issubclass(). "
                    f"Non-method members: {data}."
                )
        return _ProtocolMeta._abc_includes(cls, other)

    def __instancecheck__(cls: Any, instance: object) -> bool:
        if cls is Protocol:
            return type.__instancecheck__(cls, instance)
        if not cls._is_protocol:
            return super().__instancecheck__(instance)
        _require_runtime(cls)
        return super().__subclasscheck__(type(instance)) or all(
            _has_member(cls, instance, name) for name in cls.__protocol_attrs__
        )


def _structural_hook(cls: Any, other: type) -> Any:
    if not cls._is_protocol:
        return NotImplemented
    for name in cls.__protocol_attrs__:
        value = _class_attribute(other, name)
        if value is None or value is NotImplemented:
            return NotImplemented
    return True


def _no_init(self: Any, *args: Any, **kwargs: Any) -> None:
    """Refuses instances of a protocol, and steps aside in a class that implements one."""
    cls = type(self)
    if cls._is_protocol:
        raise TypeError("Protocols cannot be instantiated")
    if cls.__init__ is _no_init:
        inits = [base.__dict__.get("__init__", _no_init) for base in cls.__mro__]
        cls.__init__ = next(init for init in inits if init is not _no_init)
        cls.__init__(self, *args, **kwargs)


class Protocol(Generic, metaclass=_ProtocolMeta):
    """The base of protocols."""

    __module__ = "typing"
    __slots__ = ()
    _is_protocol = True
    _is_protocol_root = True
    _is_runtime_protocol = False

    def __init_subclass__(cls: Any, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        cls._is_protocol = Protocol in cls.__bases__
        if "__subclasshook__" not in cls.__dict__:
            cls.__subclasshook__ = classmethod(_structural_hook)
        if not cls._is_protocol:
            return
        for base in cls.__bases__:
            standard = isinstance(base, ABCMeta) and base.__name__ in _ALLOWED_BASES
            if not (standard or base in (object, Generic) or getattr(base, "_is_protocol", False)):
                raise TypeError(f"Protocols can only inherit from other protocols, got {base!r}")
        if cls.__init__ is object.__init__:
            cls.__init__ = _no_init


def is_protocol(tp: Any, /) -> bool:
    return (
        isinstance(tp, _ProtocolMeta) and tp is not Protocol and bool(tp.__dict__["_is_protocol"])
    )


def get_protocol_members(tp: Any, /) -> frozenset[str]:
    if not is_protocol(tp):
        raise TypeError(f"{tp!r} is not a Protocol")
    return frozenset(tp.__protocol_attrs__)


def runtime_checkable(cls: Any) -> Any:
    """Lets `isinstance` and `issubclass` test for a protocol's members."""
    if not is_protocol(cls):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    cls.__non_callable_proto_members__ = {
        name for name in cls.__protocol_attrs__ if not callable(getattr(cls, name, None))
    }
    return cls
