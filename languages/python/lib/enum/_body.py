"""What the body of an enum is made of."""

from types import DynamicClassAttribute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_UNSET: Any = object()
_SETTINGS = (
    "_order_", "_ignore_", "_missing_", "_generate_next_value_", "_numeric_repr_", "_iter_member_",
    "_iter_member_by_value_", "_iter_member_by_def_", "_add_alias_", "_add_value_alias_",
)  # fmt: skip


class auto:
    """Stands for the next value of an enum."""

    __module__ = "enum"

    def __init__(self, value: Any = _UNSET) -> None:
        self.value = value

    def __repr__(self) -> str:
        return "auto(_auto_null)" if self.value is _UNSET else f"auto({self.value!r})"


class member:
    """Makes a member of what would not be one."""

    __module__ = "enum"

    def __init__(self, value: Any) -> None:
        self.value = value


class nonmember:
    """Keeps a value from becoming a member."""

    __module__ = "enum"

    def __init__(self, value: Any) -> None:
        self.value = value


class property(DynamicClassAttribute):
    """An attribute of members whose name a member may also have."""

    __module__ = "enum"
    fget: Any
    name = ""
    clsname = ""

    def __set_name__(self, ownerclass: type, name: str) -> None:
        self.name = name
        self.clsname = ownerclass.__name__

    def __get__(self, instance: Any, ownerclass: Any = None) -> Any:
        if instance is not None:
            return self.fget(instance)
        if self.name not in ownerclass._member_map_:
            raise AttributeError(f"{ownerclass!r} has no attribute {self.name!r}")
        return ownerclass._member_map_[self.name]

    def __set__(self, instance: object, value: object) -> None:
        if self.fset is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot set attribute {self.name!r}")
        self.fset(instance, value)

    def __delete__(self, instance: object) -> None:
        if self.fdel is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot delete attribute {self.name!r}")
        self.fdel(instance)


class NameProperty(property):
    """`member.name`, in one call."""

    def __get__(self, instance: Any, ownerclass: Any = None) -> Any:
        return property.__get__(self, None, ownerclass) if instance is None else instance._name_


class ValueProperty(property):
    """`member.value`, in one call."""

    def __get__(self, instance: Any, ownerclass: Any = None) -> Any:
        return property.__get__(self, None, ownerclass) if instance is None else instance._value_


def is_descriptor(value: object) -> bool:
    kind = type(value)
    return hasattr(kind, "__get__") or hasattr(kind, "__set__") or hasattr(kind, "__delete__")


def _is_wrapped(name: str, underscores: int) -> bool:
    inner = name[underscores:-underscores]
    return inner != "" and name.strip("_") == inner and name[0] == name[-1] == "_"


class EnumDict(dict[str, object] if TYPE_CHECKING else dict):  # type: ignore[misc]
    """The namespace of an enum's body, which notes the members and resolves `auto()`."""

    __module__ = "enum"

    def __init__(self, cls_name: str | None = None) -> None:
        super().__init__()
        self._cls_name = cls_name
        self._values: dict[str, Any] = {}
        self._ignored: list[str] = []
        self._used_auto = False
        self._generate: Any = None

    def __getattr__(self, name: str) -> list[str]:
        if name in ("member_names", "_member_names"):
            return list(self._values)
        raise AttributeError(f"'EnumDict' object has no attribute {name!r}")

    def __setitem__(self, key: str, value: Any) -> None:
        if key == "__order__":
            key = "_order_"
        if _is_wrapped(key, 1):
            self._note_setting(key, value)
        elif _is_wrapped(key, 2) or key.startswith(f"_{self._cls_name}__"):
            pass
        elif key in self._values:
            raise TypeError(f"{key!r} already defined as {self[key]!r}")
        elif isinstance(value, nonmember):
            value = value.value
        elif not (key in self._ignored or is_descriptor(value) or self._is_nested_class(value)):
            if key in self:
                raise TypeError(f"{key!r} already defined as {self[key]!r}")
            if isinstance(value, member):
                value = value.value
            value = self._values[key] = self._resolved(key, value)
        super().__setitem__(key, value)

    def update(self, members: Any = (), /, **more: Any) -> None:
        for name, value in [
            *(members.items() if hasattr(members, "items") else members),
            *more.items(),
        ]:
            self[name] = value

    def _note_setting(self, key: str, value: Any) -> None:
        if key == "_generate_next_value_":
            if self._used_auto:
                raise TypeError("_generate_next_value_ must be defined before members")
            self._generate = value.__func__ if isinstance(value, staticmethod) else value
        elif key == "_ignore_":
            self._ignored = (
                value.replace(",", " ").split() if isinstance(value, str) else list(value)
            )
            taken = set(self._ignored) & set(self._values)
            if taken:
                raise ValueError(f"_ignore_ cannot specify already set names: {taken!r}")
        elif key not in _SETTINGS and not key.startswith("_repr_"):
            raise ValueError(f"_sunder_ names, such as {key!r}, are reserved for future Enum use")

    def _is_nested_class(self, value: object) -> bool:
        inner = f".{self._cls_name}.{getattr(value, '__name__', '')}"
        return isinstance(value, type) and f".{value.__qualname__}".endswith(inner)

    def _resolved(self, key: str, value: Any) -> Any:
        items = value if isinstance(value, tuple) else (value,)
        if not any(isinstance(item, auto) for item in items):
            return value
        self._used_auto = True
        earlier = list(self._values.values())
        resolved = []
        for item in items:
            if isinstance(item, auto):
                if item.value is _UNSET:
                    item.value = self._generate(key, 1, len(self._values), earlier[:])
                item = item.value
                earlier.append(item)
            resolved.append(item)
        if items is not value:
            return resolved[0]
        return type(value)(*resolved) if hasattr(value, "_fields") else type(value)(resolved)
