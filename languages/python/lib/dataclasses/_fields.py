"""The fields of a dataclass, and how they are read from its annotations."""

import builtins
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Marker:
    """A value that is only compared by identity."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> str:
        return self.name


MISSING: Any = Marker("MISSING")
KW_ONLY = Marker("KW_ONLY")
FIELD = Marker("_FIELD")
CLASS_VAR = Marker("_FIELD_CLASSVAR")
INIT_VAR = Marker("_FIELD_INITVAR")

_MappingProxy: Any = type(Marker.__dict__)
_NO_METADATA = getattr(builtins, "frozendict", _MappingProxy)({})


class FrozenInstanceError(AttributeError):
    __module__ = "dataclasses"


class InitVar:
    """The annotation of a parameter of `__init__` that is no field."""

    __module__ = "dataclasses"

    def __init__(self, type: Any) -> None:
        self.type = type

    def __class_getitem__(cls, item: Any) -> Any:
        return InitVar(item)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"


class Field:
    """The description of one field."""

    __module__ = "dataclasses"

    def __init__(
        self,
        default: Any,
        default_factory: Any,
        init: bool,
        repr: bool,
        hash: bool | None,
        compare: bool,
        metadata: Any,
        kw_only: Any,
        doc: str | None,
    ) -> None:
        self.name: Any = None
        self.type: Any = None
        self.default = default
        self.default_factory = default_factory
        self.init = init
        self.repr = repr
        self.hash = hash
        self.compare = compare
        self.metadata = _NO_METADATA if metadata is None else _MappingProxy(metadata)
        self.kw_only = kw_only
        self.doc = doc
        self._field_type: Any = None

    def __repr__(self) -> str:
        return f"Field({','.join([f'{name}={value!r}' for name, value in vars(self).items()])})"

    def __set_name__(self, owner: object, name: str) -> None:
        if hasattr(type(self.default), "__set_name__"):
            self.default.__set_name__(owner, name)

    def __class_getitem__(cls, item: Any) -> Any:
        alias: Any = type(list[int])
        return alias(cls, item)


def field(
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: bool | None = None,
    compare: bool = True,
    metadata: Any = None,
    kw_only: Any = MISSING,
    doc: str | None = None,
) -> Any:
    """Gives the options of one field."""
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(default, default_factory, init, repr, hash, compare, metadata, kw_only, doc)


def _annotations(cls: Any) -> Any:
    try:
        return cls.__annotations__
    except NameError, AttributeError, TypeError:
        from _forward import partial_annotations

        return partial_annotations(cls.__annotate__, cls.__dict__, cls)


def _role(cls: type, annotation: Any) -> Marker:
    """Tells what an annotation declares: FIELD, CLASS_VAR, INIT_VAR or KW_ONLY."""
    text = getattr(annotation, "__forward_arg__", annotation)
    if isinstance(text, str):
        annotation = sys.modules.get(cls.__module__)
        for name in text.partition("[")[0].split("."):
            annotation = getattr(annotation, name.strip(), None)
    if annotation is KW_ONLY:
        return KW_ONLY
    if annotation is InitVar or type(annotation) is InitVar:
        return INIT_VAR
    class_var = getattr(sys.modules.get("typing"), "ClassVar", MISSING)
    if annotation is class_var or getattr(annotation, "__origin__", None) is class_var:
        return CLASS_VAR
    return FIELD


def _declared(cls: type, name: str, annotation: Any, role: Marker, kw_only: bool) -> Field:
    default = getattr(cls, name, MISSING)
    if isinstance(default, Field):
        made = default
        if made.default is MISSING:
            if name in cls.__dict__:
                delattr(cls, name)
        else:
            setattr(cls, name, made.default)
    else:
        is_slot = type(default).__name__ == "member_descriptor"
        made = field(default=MISSING if is_slot else default)
    made.name = name
    made.type = annotation
    made._field_type = role
    if role is not FIELD and made.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if role is CLASS_VAR:
        if made.kw_only is not MISSING:
            raise TypeError(f"field {name} is a ClassVar but specifies kw_only")
    elif made.kw_only is MISSING:
        made.kw_only = kw_only
    if role is FIELD and type(made.default).__hash__ is None:
        raise ValueError(
            f"mutable default {type(made.default)} for field {name} is not allowed: use default_factory"
        )
    return made


def collect(cls: type, kw_only: bool) -> dict[str, Field]:
    """Gives the inherited fields and the class's own, and leaves plain defaults in the class."""
    found: dict[str, Field] = {}
    for base in cls.__mro__[:0:-1]:
        found.update(getattr(base, "__dataclass_fields__", ()))
    annotations = _annotations(cls)
    for name, value in cls.__dict__.items():
        if isinstance(value, Field) and name not in annotations:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    divided = False
    for name, annotation in annotations.items():
        role = _role(cls, annotation)
        if role is not KW_ONLY:
            found[name] = _declared(cls, name, annotation, role, kw_only or divided)
        elif divided:
            raise TypeError(f"{name!r} is KW_ONLY, but KW_ONLY has already been specified")
        else:
            divided = True
    return found
