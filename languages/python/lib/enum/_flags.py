"""Enums whose members combine as bits."""

from . import Enum, ReprEnum, StrEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class FlagBoundary(StrEnum):
    """What a flag does with bits that have no name."""

    __module__ = "enum"
    STRICT = "strict"
    CONFORM = "conform"
    EJECT = "eject"
    KEEP = "keep"


STRICT = FlagBoundary.STRICT
CONFORM = FlagBoundary.CONFORM
EJECT = FlagBoundary.EJECT
KEEP = FlagBoundary.KEEP


def show_flag_values(value: Any) -> list[int]:
    """Lists the bits of a number, lowest first."""
    number = value._value_ if isinstance(value, Enum) else value  # type: ignore[attr-defined]
    if number < 0:
        raise ValueError(f"{value!r} is not a positive integer")
    return [1 << at for at in range(number.bit_length()) if number >> at & 1]


def bin(num: Any, max_bits: int | None = None) -> str:
    """Writes a number in two's complement, with the sign bit set apart."""
    number = num.__index__()
    size = max(number.bit_length(), max_bits or 0, 1)
    return f"0b{int(number < 0)} {number & ((1 << size) - 1):0{size}b}"


def _bits(flag: Any, other: Any) -> Any:
    """Gives the bits of the other operand, or None if it does not combine with the flag."""
    if isinstance(other, type(flag)):
        return other._value_
    data_type = flag._member_type_
    return other if data_type is not object and isinstance(other, data_type) else None


def _with_bits(flag: Any, bits: int) -> Any:
    found = flag._value2member_map_.get(bits)
    return type(flag)(bits) if found is None else found


class Flag(Enum, boundary=STRICT):
    """An enum whose members combine with `|`, `&`, `^` and `~`."""

    __module__ = "enum"
    _numeric_repr_ = repr

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: list[Any]) -> Any:
        if not count:
            return 1 if start is None else start
        highest = max(last_values)
        if not isinstance(highest, int):
            raise TypeError(f"invalid flag value {highest!r}")
        return 1 << highest.bit_length()

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        if not isinstance(value, int):
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")  # noqa: TRY004
        given, named, span = value, cls._flag_mask_, cls._all_bits_
        if not ~span <= value <= span or value & (span ^ named):
            if cls._boundary_ is STRICT:
                size = max(value.bit_length(), named.bit_length())
                raise ValueError(
                    f"{cls!r} invalid value {value!r}\n"
                    f"    given {bin(value, size)}\n  allowed {bin(named, size)}"
                )
            if cls._boundary_ is EJECT:
                return value
            if cls._boundary_ is CONFORM:
                value &= named
            elif value < 0:
                value += max(span + 1, 1 << value.bit_length())
        if value < 0:
            value = (
                value & cls._singles_mask_
                if cls._boundary_ in (STRICT, CONFORM)
                else value + span + 1
            )
        made = cls._value2member_map_.get(value)
        if made is None:
            made = cls._value2member_map_[value] = _combination(cls, value)
        cls._value2member_map_[given] = made
        return made

    def __contains__(self: Any, other: Any) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError(
                "unsupported operand type(s) for 'in': "
                f"{type(other).__qualname__!r} and {type(self).__qualname__!r}"
            )
        return bool(other._value_ & self._value_ == other._value_)

    def __iter__(self: Any) -> Iterator[Any]:
        return iter([each for each in self._members_ if each._value_ & self._value_])

    def __len__(self: Any) -> int:
        return int(self._value_.bit_count())

    def __bool__(self: Any) -> bool:
        return bool(self._value_)

    def __repr__(self: Any) -> str:
        name = "" if self._name_ is None else f".{self._name_}"
        return f"<{type(self).__name__}{name}: {self._value_!r}>"

    def __str__(self: Any) -> str:
        name = type(self).__name__
        return f"{name}({self._value_!r})" if self._name_ is None else f"{name}.{self._name_}"

    def __or__(self: Any, other: Any) -> Any:
        bits = _bits(self, other)
        return NotImplemented if bits is None else _with_bits(self, self._value_ | bits)

    def __and__(self: Any, other: Any) -> Any:
        bits = _bits(self, other)
        return NotImplemented if bits is None else _with_bits(self, self._value_ & bits)

    def __xor__(self: Any, other: Any) -> Any:
        bits = _bits(self, other)
        return NotImplemented if bits is None else _with_bits(self, self._value_ ^ bits)

    def __invert__(self: Any) -> Any:
        if self._boundary_ is EJECT or self._boundary_ is KEEP:
            return _with_bits(self, ~self._value_)
        return _with_bits(self, self._singles_mask_ & ~self._value_)

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__


def _combination(cls: Any, value: int) -> Any:
    """Makes the instance for a value that no member has."""
    data_type = cls._member_type_
    made = object.__new__(cls) if data_type is object else data_type.__new__(cls, value)
    made._value_ = value
    parts = [each for each in cls._members_ if each._value_ & value]
    if value & cls._flag_mask_ & ~cls._singles_mask_:
        for each in cls._member_map_.values():
            if each not in parts and each._value_ and each._value_ & value == each._value_:
                parts.append(each)
    rest = value
    for each in parts:
        rest &= ~each._value_
    names = [each._name_ for each in parts]
    if names and rest:
        if cls._boundary_ is STRICT:
            raise ValueError(f"{cls!r}: no members with value {rest!r}")
        names.append(cls._numeric_repr_(rest))
    made._name_ = "|".join(names) or None
    return made


class IntFlag(int, ReprEnum, Flag, boundary=KEEP):  # type: ignore[misc]
    """A flag whose members are integers."""

    __module__ = "enum"
