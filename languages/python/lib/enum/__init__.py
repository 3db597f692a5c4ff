"""Classes with a fixed set of named instances."""

from ._body import EnumDict, NameProperty, ValueProperty, auto, member, nonmember, property
from ._meta import EnumType, add_name, add_value, find_member

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EnumMeta = EnumType

# These load on first use.
_FLAGS = (
    "CONFORM",
    "EJECT",
    "KEEP",
    "STRICT",
    "Flag",
    "FlagBoundary",
    "IntFlag",
    "bin",
    "show_flag_values",
)
_TOOLS = (
    "CONTINUOUS", "NAMED_FLAGS", "UNIQUE", "EnumCheck", "global_enum", "global_enum_repr",
    "global_flag_repr", "global_str", "pickle_by_enum_name", "pickle_by_global_name", "verify",
)  # fmt: skip
__all__ = [
    "Enum", "EnumDict", "EnumMeta", "EnumType", "IntEnum", "ReprEnum", "StrEnum", "auto", "member",
    "nonmember", "property", "unique",
]  # fmt: skip
__all__.extend(_FLAGS + _TOOLS)


def __getattr__(name: str) -> Any:
    if name in _FLAGS:
        from . import _flags

        return globals().setdefault(name, getattr(_flags, name))
    if name in _TOOLS:
        from . import _tools

        return globals().setdefault(name, getattr(_tools, name))
    raise AttributeError(f"module 'enum' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


class Enum(metaclass=EnumType):
    """The base of all enums. Members hash by identity, which needs no call."""

    name = NameProperty(lambda self: self._name_)
    value = ValueProperty(lambda self: self._value_)

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: list[Any]) -> Any:
        if not last_values:
            return start
        try:
            highest = max(last_values)
        except TypeError:
            raise TypeError("unable to sort non-numeric values") from None
        try:
            return highest + 1
        except TypeError:
            raise TypeError(f"unable to increment {highest!r}") from None

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    def _add_alias_(self, name: str) -> None:
        add_name(type(self), name, self)

    def _add_value_alias_(self, value: object) -> None:
        found = find_member(type(self), value)
        if found is None:
            add_value(type(self), value, self)
        elif found is not self:
            raise ValueError(f"{value!r} is already bound: {found!r}")

    def __repr__(self: Any) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_repr_(self._value_)}>"

    def __str__(self: Any) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def __dir__(self: Any) -> list[str]:
        names = {"__class__", "__doc__", "__eq__", "__hash__", "__module__"}
        if self._member_type_ is not object:
            names.update(object.__dir__(self))
        for holder in (self, *type(self).__mro__):
            names.update([name for name in getattr(holder, "__dict__", ()) if name[0] != "_"])
        return sorted(names - (set(self._member_map_) - {"name", "value"}))

    def __reduce_ex__(self: Any, protocol: object) -> Any:
        return type(self), (self._value_,)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self


class ReprEnum(Enum):
    """An enum whose members keep the `str` and `format` of their data type."""

    __plain_text__ = True


class IntEnum(int, ReprEnum):
    """An enum whose members are integers."""


class StrEnum(str, ReprEnum):
    """An enum whose members are strings."""

    def __new__(cls, *values: Any) -> Any:
        if len(values) > 3:
            raise TypeError(f"too many arguments for str(): {values!r}")
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        text = str(*values)
        made: Any = str.__new__(cls, text)
        made._value_ = text
        return made

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: list[Any]) -> Any:
        return name.lower()


def _aliases(enumeration: Any) -> str:
    members = enumeration._member_map_.items()
    return ", ".join([f"{name} -> {each._name_}" for name, each in members if name != each._name_])


def unique(enumeration: Any) -> Any:
    """Refuses an enum in which two names have one value."""
    aliases = _aliases(enumeration)
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {aliases}")
    return enumeration
