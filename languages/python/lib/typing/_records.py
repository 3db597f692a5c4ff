"""NamedTuple and TypedDict."""

import sys

from _typevars import as_type

from . import Annotated, NotRequired, ReadOnly, Required, get_origin
from ._aliases import Generic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RESERVED = (
    "__new__", "__init__", "__slots__", "__getnewargs__", "_fields", "_field_defaults", "_make",
    "_replace", "_asdict", "_source",
)  # fmt: skip
_NOT_COPIED = (
    "__module__", "__name__", "__annotations__", "__annotate__", "__annotate_func__", "__classdictcell__",
)  # fmt: skip


def _declared(namespace: dict[str, Any], module: str | None = None) -> tuple[dict[str, Any], Any]:
    """Gives a body's annotations so far, and a function that completes them if that is needed."""
    annotate = namespace.get("__annotate_func__") or namespace.get("__annotate__")

    def converted(annotations: dict[str, Any]) -> dict[str, Any]:
        return {name: as_type(value, module=module) for name, value in annotations.items()}

    if "__annotations__" in namespace or annotate is None:
        return converted(namespace.get("__annotations__", {})), None
    try:
        return converted(annotate(1)), None
    except NameError, AttributeError, TypeError:
        from _forward import partial_annotations

        def later(format: int) -> Any:
            return converted(annotate(1)) if format == 1 else annotate(format)

        return converted(partial_annotations(annotate, namespace)), later


def _named_tuple(
    name: str, annotations: dict[str, Any], later: Any, module: Any, defaults: Any = ()
) -> Any:
    from collections import namedtuple

    cls: Any = namedtuple(name, list(annotations), defaults=defaults, module=module)  # type: ignore[misc]
    if later is None:
        cls.__annotations__ = annotations
    else:
        cls.__annotate__ = later
    return cls


class NamedTupleMeta(type):
    __module__ = "typing"

    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        if any(base is not _NamedTuple and base is not Generic for base in bases):
            raise TypeError("can only inherit from a NamedTuple type and Generic")
        if "__classcell__" in namespace:
            raise TypeError(
                "uses of super() and __class__ are unsupported in methods of NamedTuple subclasses"
            )
        annotations, later = _declared(namespace)
        optional: list[str] = []
        for field in annotations:
            if field in namespace:
                optional.append(field)
            elif optional:
                raise TypeError(
                    f"Non-default namedtuple field {field} cannot follow "
                    f"default field{'s' if optional[1:] else ''} {', '.join(optional)}"
                )
        defaults = [namespace[field] for field in optional]
        cls = _named_tuple(name, annotations, later, namespace["__module__"], defaults)
        extras = {
            key: value
            for key, value in namespace.items()
            if key not in (*annotations, *_NOT_COPIED)
        }
        for key in extras:
            if key in _RESERVED:
                raise AttributeError(f"Cannot overwrite NamedTuple attribute {key}")
        if Generic in bases:
            # The bases of a class cannot change, so make it again with Generic among them.
            body = {**cls.__dict__, "__orig_bases__": namespace["__orig_bases__"]}
            body["__class_getitem__"] = Generic.__dict__["__class_getitem__"]
            cls = type(name, tuple([Generic if base is Generic else tuple for base in bases]), body)
            setattr(cls, *(("__annotate__", later) if later else ("__annotations__", annotations)))
        for key, value in extras.items():
            setattr(cls, key, value)
            if hasattr(type(value), "__set_name__"):
                value.__set_name__(cls, key)
        return cls


_NamedTuple = type.__new__(NamedTupleMeta, "NamedTuple", (), {})


def NamedTuple(typename: str, fields: Any, /) -> Any:
    """Makes a named tuple with annotated fields; it can also be a base class."""
    annotations = {name: as_type(value) for name, value in fields}
    cls = _named_tuple(typename, annotations, None, sys._getframemodulename(1))
    cls.__orig_bases__ = (NamedTuple,)
    return cls


class _NoExtraItems:
    def __repr__(self) -> str:
        return "NoExtraItems"


NoExtraItems = _NoExtraItems()


def _qualifiers(annotation: Any) -> list[object]:
    found = []
    while (origin := get_origin(annotation)) in (Annotated, Required, NotRequired, ReadOnly):
        found.append(origin)
        annotation = annotation.__args__[0]
    return found


class _TypedDictMeta(type):
    __module__ = "typing"

    def __new__(
        mcs,
        name: str,
        bases: tuple[Any, ...],
        namespace: dict[str, Any],
        total: bool = True,
        closed: bool | None = None,
        extra_items: Any = NoExtraItems,
    ) -> Any:
        if any(type(base) is not _TypedDictMeta and base is not Generic for base in bases):
            raise TypeError(
                "cannot inherit from both a TypedDict type and a non-TypedDict base class"
            )
        if closed is not None and extra_items is not NoExtraItems:
            raise TypeError(f"Cannot combine closed={closed!r} and extra_items")
        own, later = _declared(namespace, namespace.get("__module__"))
        body = {key: value for key, value in namespace.items() if not key.startswith("__annot")}
        body.setdefault("__orig_bases__", bases)
        generic = any(Generic in base.__mro__ for base in bases)
        cls: Any = type.__new__(mcs, name, (Generic, dict) if generic else (dict,), body)
        for key, annotation in namespace.get("__annotations__", {}).items():
            if isinstance(annotation, str):
                own[key].__owner__ = cls

        parents = [base for base in bases if base is not Generic and base is not _TypedDict]
        required: dict[str, bool] = {}
        read_only: dict[str, bool] = {}
        for base in parents:
            for key in base.__required_keys__ | base.__optional_keys__:
                required[key] = key in base.__required_keys__
                read_only[key] = key in base.__readonly_keys__
        for key, annotation in own.items():
            marks = _qualifiers(annotation)
            required[key] = Required in marks or (total and NotRequired not in marks)
            if ReadOnly in marks and read_only.get(key) is False:
                raise TypeError(f"Cannot override mutable key {key!r} with read-only key")
            read_only[key] = ReadOnly in marks

        def annotate(format: int) -> dict[str, Any]:
            merged: dict[str, Any] = {}
            for base in parents:
                merged.update(base.__annotate__(format))
            merged.update(own if later is None else later(format))
            return merged

        cls.__annotate__ = annotate
        cls.__required_keys__ = frozenset([key for key in required if required[key]])
        cls.__optional_keys__ = frozenset(required) - cls.__required_keys__
        cls.__readonly_keys__ = frozenset([key for key in read_only if read_only[key]])
        cls.__mutable_keys__ = frozenset(read_only) - cls.__readonly_keys__
        cls.__total__ = total
        cls.__closed__ = closed
        cls.__extra_items__ = extra_items
        return cls

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return dict(*args, **kwargs)

    def __subclasscheck__(cls, other: object) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __instancecheck__ = __subclasscheck__


_TypedDict = type.__new__(_TypedDictMeta, "TypedDict", (), {})


def TypedDict(typename: str, fields: Any, /, **options: Any) -> Any:
    """Makes the type of dictionaries with given keys; it can also be a base class."""
    namespace = {
        "__annotations__": dict(fields),
        "__module__": sys._getframemodulename(1),
        "__orig_bases__": (TypedDict,),
    }
    return _TypedDictMeta(typename, (), namespace, **options)


def is_typeddict(tp: object) -> bool:
    return type(tp) is _TypedDictMeta


NamedTuple.__mro_entries__ = lambda bases: (_NamedTuple,)  # type: ignore[attr-defined]
TypedDict.__mro_entries__ = lambda bases: (_TypedDict,)  # type: ignore[attr-defined]
NamedTuple.__module__ = TypedDict.__module__ = "typing"
