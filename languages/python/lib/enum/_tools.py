"""The rarely used decorators of enums."""

import sys

from . import StrEnum, _aliases
from ._flags import Flag, show_flag_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class EnumCheck(StrEnum):
    """What `verify` can check."""

    __module__ = "enum"
    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


CONTINUOUS = EnumCheck.CONTINUOUS
NAMED_FLAGS = EnumCheck.NAMED_FLAGS
UNIQUE = EnumCheck.UNIQUE


def _check_continuous(cls: Any) -> None:
    values = {each._value_ for each in cls}
    if len(values) < 2:
        return
    expected: Any = range(min(values), max(values))
    kind = "flag" if hasattr(cls, "_flag_mask_") else "enum"
    if kind == "flag":
        expected = [1 << at for at in range(min(values).bit_length(), max(values).bit_length())]
    missing = ", ".join([str(each) for each in expected if each not in values])
    if missing:
        raise ValueError(f"invalid {kind} {cls.__name__!r}: missing values {missing}"[:256])


def _check_named(cls: Any) -> None:
    names = [name for name, each in cls._member_map_.items() if each._value_ & ~cls._singles_mask_]
    if names:
        bits = cls._flag_mask_ & ~cls._singles_mask_
        who = (
            f"aliases {', '.join(names[:-1])} and {names[-1]} are"
            if names[1:]
            else f"alias {names[0]} is"
        )
        what = "combined values of" if show_flag_values(bits)[1:] else "value"
        raise ValueError(
            f"invalid Flag {cls.__name__!r}: {who} missing {what} {bits:#x} "
            "[use enum.show_flag_values(value) for details]"
        )


class verify:
    """Checks the values of an enum."""

    __module__ = "enum"

    def __init__(self, *checks: object) -> None:
        self.checks = checks

    def __call__(self, enumeration: Any) -> Any:
        if not hasattr(enumeration, "_member_map_"):
            raise TypeError("the 'verify' decorator only works with Enum and Flag")
        for check in self.checks:
            if check is UNIQUE and _aliases(enumeration):
                raise ValueError(f"aliases found in {enumeration!r}: {_aliases(enumeration)}")
            if check is CONTINUOUS:
                _check_continuous(enumeration)
            if check is NAMED_FLAGS:
                _check_named(enumeration)
        return enumeration


def _module_of(member: object) -> str:
    return type(member).__module__.rpartition(".")[2]


def global_enum_repr(self: Any) -> str:
    return f"{_module_of(self)}.{self._name_}"


def global_flag_repr(self: Any) -> str:
    module = _module_of(self)
    if self._name_ is None:
        return f"{module}.{type(self).__name__}({self._value_!r})"
    return "|".join(
        [part if part[0].isdigit() else f"{module}.{part}" for part in self._name_.split("|")]
    )


def global_str(self: Any) -> Any:
    return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else self._name_


def global_enum(cls: Any, update_str: bool = False) -> Any:
    """Makes the members globals of their module, and has them print as such."""
    cls.__repr__ = global_flag_repr if Flag in cls.__mro__ else global_enum_repr
    if update_str or not hasattr(cls, "__plain_text__"):
        cls.__str__ = global_str
    for name, each in cls._member_map_.items():
        setattr(sys.modules[cls.__module__], name, each)
    return cls


def pickle_by_global_name(self: Any, proto: int) -> Any:
    return self._name_


def pickle_by_enum_name(self: Any, proto: int) -> Any:
    return getattr, (type(self), self._name_)
