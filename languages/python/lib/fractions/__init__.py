"""Exact rational numbers."""

from math import gcd, isfinite
from numbers import Complex, Rational, Real

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__ = ["Fraction"]

_HASH_MODULUS = 2**61 - 1
_HASH_INFINITY = 314159
_allocate = object.__new__


def _make(top: int, bottom: int) -> Fraction:
    """Makes a fraction that is already in lowest terms."""
    made = _allocate(Fraction)
    made._numerator = top
    made._denominator = bottom
    return made


# The operators take a/b and c/d. They cancel before they multiply, to keep the integers small.
def _add(a: int, b: int, c: int, d: int) -> Fraction:
    made = _allocate(Fraction)
    shared = gcd(b, d)
    if shared == 1:
        made._numerator = a * d + c * b
        made._denominator = b * d
    else:
        b //= shared
        top = a * (d // shared) + c * b
        shared = gcd(top, shared)
        made._numerator = top // shared
        made._denominator = b * (d // shared)
    return made


def _subtract(a: int, b: int, c: int, d: int) -> Fraction:
    return _add(a, b, -c, d)


def _multiply(a: int, b: int, c: int, d: int) -> Fraction:
    shared = gcd(a, d)
    if shared != 1:
        a //= shared
        d //= shared
    shared = gcd(c, b)
    if shared != 1:
        c //= shared
        b //= shared
    made = _allocate(Fraction)
    made._numerator = a * c
    made._denominator = b * d
    return made


def _divide(a: int, b: int, c: int, d: int) -> Fraction:
    if c > 0:
        return _multiply(a, b, d, c)
    if c == 0:
        raise ZeroDivisionError(f"Fraction({d}, 0)")
    return _multiply(a, b, -d, -c)


def _floor_divide(a: int, b: int, c: int, d: int) -> int:
    return (a * d) // (b * c)


def _modulo(a: int, b: int, c: int, d: int) -> Fraction:
    return Fraction((a * d) % (b * c), b * d)


def _divide_and_modulo(a: int, b: int, c: int, d: int) -> tuple[int, Fraction]:
    quotient, rest = divmod(a * d, b * c)
    return quotient, Fraction(rest, b * d)


def _mixed(fraction: Fraction, other: Any, exact: Any, inexact: Any, real_only: bool) -> Any:
    if isinstance(other, (int, Fraction)):
        return exact(fraction._numerator, fraction._denominator, other.numerator, other.denominator)
    if isinstance(other, float) or (isinstance(other, complex) and not real_only):
        return inexact(float(fraction), other)
    return NotImplemented


def _forward(exact: Any, inexact: Any, real_only: bool = False) -> Any:
    def method(self: Fraction, other: Any) -> Any:
        return _mixed(self, other, exact, inexact, real_only)

    return method


def _reflected(exact: Any, inexact: Any, real_only: bool = False) -> Any:
    def method(self: Fraction, other: Any) -> Any:
        if type(other) is int:
            return exact(other, 1, self._numerator, self._denominator)
        if isinstance(other, Rational):
            top, bottom = int(other.numerator), int(other.denominator)
            return exact(top, bottom, self._numerator, self._denominator)
        if isinstance(other, Real):
            return inexact(float(other), float(self))
        if isinstance(other, Complex) and not real_only:
            return inexact(complex(other), float(self))
        return NotImplemented

    return method


def _plus(x: Any, y: Any) -> Any:
    return x + y


def _minus(x: Any, y: Any) -> Any:
    return x - y


def _times(x: Any, y: Any) -> Any:
    return x * y


def _over(x: Any, y: Any) -> Any:
    return x / y


def _ratio_of(number: Any) -> tuple[Any, Any] | None:
    if isinstance(number, Rational):
        return number.numerator, number.denominator
    if hasattr(number, "as_integer_ratio") and not isinstance(number, type):
        return number.as_integer_ratio()
    return None


def _any_ratio(numerator: Any, denominator: Any) -> tuple[Any, Any]:
    if denominator is not None:
        if not isinstance(numerator, Rational) or not isinstance(denominator, Rational):
            raise TypeError("both arguments should be Rational instances")
        return (
            int(numerator.numerator) * int(denominator.denominator),
            int(numerator.denominator) * int(denominator.numerator),
        )
    if isinstance(numerator, str):
        from ._text import parse

        return parse(numerator)
    ratio = _ratio_of(numerator)
    if ratio is None:
        raise TypeError(
            "argument should be a string or a Rational instance or have the as_integer_ratio() "
            "method"
        )
    return ratio


class Fraction(Rational):
    """A ratio of two integers, kept in lowest terms."""

    __slots__ = ("_denominator", "_numerator")
    if TYPE_CHECKING:
        _numerator: int
        _denominator: int

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Self:
        self = _allocate(cls)
        if type(numerator) is not int or type(denominator) is not int:
            if denominator is None and type(numerator) is int:
                self._numerator = numerator
                self._denominator = 1
                return self
            numerator, denominator = _any_ratio(numerator, denominator)
        shared = gcd(numerator, denominator)
        if denominator <= 0:
            if denominator == 0:
                raise ZeroDivisionError(f"Fraction({numerator}, 0)")
            shared = -shared
        self._numerator = numerator // shared
        self._denominator = denominator // shared
        return self

    @classmethod
    def from_number(cls, number: Any) -> Self:
        ratio = _ratio_of(number)
        if ratio is None:
            raise TypeError(
                "argument should be a Rational instance or have the as_integer_ratio() method"
            )
        return cls(*ratio)

    @classmethod
    def from_float(cls, f: float) -> Self:
        if not isinstance(f, (int, float)):
            raise TypeError(
                f"{cls.__name__}.from_float() only takes floats, not {f!r} ({type(f).__name__})"
            )
        return cls(*f.as_integer_ratio())

    @classmethod
    def from_decimal(cls, dec: Any) -> Self:
        if not isinstance(dec, int) and not hasattr(dec, "as_tuple"):
            raise TypeError(
                f"{cls.__name__}.from_decimal() only takes Decimals, "
                f"not {dec!r} ({type(dec).__name__})"
            )
        return cls(*dec.as_integer_ratio())

    @property
    def numerator(self) -> int:
        return self._numerator

    @property
    def denominator(self) -> int:
        return self._denominator

    def is_integer(self) -> bool:
        return self._denominator == 1

    def as_integer_ratio(self) -> tuple[int, int]:
        return self._numerator, self._denominator

    def limit_denominator(self, max_denominator: int = 1000000) -> Fraction:
        """Finds the closest fraction whose denominator is within a limit."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        top, bottom = self._numerator, self._denominator
        if bottom <= max_denominator:
            return _make(top, bottom)
        # The answer is the last convergent that fits, or the semiconvergent after it.
        older_top, older_bottom, best_top, best_bottom = 0, 1, 1, 0
        while older_bottom + top // bottom * best_bottom <= max_denominator:
            term, rest = divmod(top, bottom)
            older_top, best_top = best_top, older_top + term * best_top
            older_bottom, best_bottom = best_bottom, older_bottom + term * best_bottom
            top, bottom = bottom, rest
        term = int((max_denominator - older_bottom) // best_bottom)
        best = _make(best_top, best_bottom)
        rival = _make(older_top + term * best_top, older_bottom + term * best_bottom)
        return best if abs(best - self) <= abs(rival - self) else rival

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._numerator}, {self._denominator})"

    def __str__(self) -> str:
        if self._denominator == 1:
            return str(self._numerator)
        return f"{self._numerator}/{self._denominator}"

    def __format__(self, format_spec: str, /) -> str:
        if not format_spec:
            return Fraction.__str__(self)
        from ._text import format_ratio

        text = format_ratio(self._numerator, self._denominator, format_spec)
        if text is None:
            raise ValueError(
                f"Invalid format specifier {format_spec!r} "
                f"for object of type {type(self).__name__!r}"
            )
        return text

    def __add__(self, other: Any) -> Any:
        if type(other) is Fraction:
            return _add(self._numerator, self._denominator, other._numerator, other._denominator)
        if type(other) is int:
            return _make(self._numerator + other * self._denominator, self._denominator)
        return _mixed(self, other, _add, _plus, False)

    def __sub__(self, other: Any) -> Any:
        if type(other) is Fraction:
            return _add(self._numerator, self._denominator, -other._numerator, other._denominator)
        if type(other) is int:
            return _make(self._numerator - other * self._denominator, self._denominator)
        return _mixed(self, other, _subtract, _minus, False)

    def __mul__(self, other: Any) -> Any:
        top, bottom = self._numerator, self._denominator
        if type(other) is Fraction:
            return _multiply(top, bottom, other._numerator, other._denominator)
        if type(other) is int:
            return _multiply(top, bottom, other, 1)
        return _mixed(self, other, _multiply, _times, False)

    def __truediv__(self, other: Any) -> Any:
        if type(other) is Fraction:
            return _divide(self._numerator, self._denominator, other._numerator, other._denominator)
        if type(other) is int:
            return _divide(self._numerator, self._denominator, other, 1)
        return _mixed(self, other, _divide, _over, False)

    __radd__ = _reflected(_add, _plus)
    __rsub__ = _reflected(_subtract, _minus)
    __rmul__ = _reflected(_multiply, _times)
    __rtruediv__ = _reflected(_divide, _over)
    __floordiv__ = _forward(_floor_divide, lambda x, y: x // y, True)
    __rfloordiv__ = _reflected(_floor_divide, lambda x, y: x // y, True)
    __mod__ = _forward(_modulo, lambda x, y: x % y, True)
    __rmod__ = _reflected(_modulo, lambda x, y: x % y, True)
    __divmod__ = _forward(_divide_and_modulo, divmod, True)
    __rdivmod__ = _reflected(_divide_and_modulo, divmod, True)

    def __pow__(self, other: Any, modulo: Any = None) -> Any:
        if modulo is not None:
            return NotImplemented
        if type(other) is not int:
            if isinstance(other, (float, complex)):
                return float(self) ** other
            if not isinstance(other, Rational):
                return NotImplemented
            if other.denominator != 1:
                return float(self) ** float(other)
            other = other.numerator
        top, bottom = self._numerator, self._denominator
        if other < 0:
            if not top:
                raise ZeroDivisionError("Fraction(1, 0)")
            top, bottom = (bottom, top) if top > 0 else (-bottom, -top)
            other = -other
        return _make(top**other, bottom**other)

    def __rpow__(self, other: Any, modulo: Any = None) -> Any:
        if modulo is not None:
            return NotImplemented
        if self._denominator == 1 and self._numerator >= 0:
            return other**self._numerator
        if isinstance(other, Rational):
            return Fraction(other.numerator, other.denominator) ** self
        return other ** (self._numerator if self._denominator == 1 else float(self))

    def __pos__(self) -> Fraction:
        return _make(self._numerator, self._denominator)

    def __neg__(self) -> Fraction:
        return _make(-self._numerator, self._denominator)

    def __abs__(self) -> Fraction:
        return _make(abs(self._numerator), self._denominator)

    def __bool__(self) -> bool:
        return self._numerator != 0

    def __float__(self) -> float:
        return self._numerator / self._denominator

    def __int__(self) -> int:
        top = self._numerator
        return top // self._denominator if top >= 0 else -(-top // self._denominator)

    __trunc__ = __int__

    def __floor__(self) -> int:
        return self._numerator // self._denominator

    def __ceil__(self) -> int:
        return -(-self._numerator // self._denominator)

    def __round__(self, ndigits: int | None = None) -> Any:
        if ndigits is None:
            quotient, rest = divmod(self._numerator, self._denominator)
            # Adding the low bit sends a tie to the even side.
            return quotient + 1 if 2 * rest + (quotient & 1) > self._denominator else quotient
        scale = Fraction(10) ** ndigits
        return round(self * scale) / scale

    def __hash__(self) -> int:  # type: ignore[override]
        # Equal to the hash of an int or a float with the same value.
        top, bottom = self._numerator, self._denominator
        if bottom == 1:
            return hash(top)
        if bottom % _HASH_MODULUS == 0:
            return _HASH_INFINITY if top > 0 else -_HASH_INFINITY
        return hash(top * pow(bottom, -1, _HASH_MODULUS))

    def __eq__(self, other: object) -> bool:
        if type(other) is Fraction:
            return self._numerator == other._numerator and self._denominator == other._denominator
        if type(other) is int:
            return self._numerator == other and self._denominator == 1
        if isinstance(other, complex) and not other.imag:
            other = other.real
        excess = self._excess(other)
        return NotImplemented if excess is None else excess == 0

    def _excess(self, other: Any) -> Any:
        """Gives a number with the sign of self - other, or None if they cannot be compared."""
        if type(other) is int:
            return self._numerator - other * self._denominator
        if isinstance(other, float):
            if not isfinite(other):
                return -other
            top, bottom = other.as_integer_ratio()
        elif isinstance(other, Rational):
            top, bottom = int(other.numerator), int(other.denominator)
        else:
            return None
        return self._numerator * bottom - top * self._denominator

    def __lt__(self, other: Any) -> bool:
        if type(other) is Fraction:
            return self._numerator * other._denominator < other._numerator * self._denominator
        excess = self._excess(other)
        return NotImplemented if excess is None else excess < 0

    def __le__(self, other: Any) -> bool:
        if type(other) is Fraction:
            return self._numerator * other._denominator <= other._numerator * self._denominator
        excess = self._excess(other)
        return NotImplemented if excess is None else excess <= 0

    def __gt__(self, other: Any) -> bool:
        if type(other) is Fraction:
            return self._numerator * other._denominator > other._numerator * self._denominator
        excess = self._excess(other)
        return NotImplemented if excess is None else excess > 0

    def __ge__(self, other: Any) -> bool:
        if type(other) is Fraction:
            return self._numerator * other._denominator >= other._numerator * self._denominator
        excess = self._excess(other)
        return NotImplemented if excess is None else excess >= 0

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._numerator, self._denominator)

    def __copy__(self) -> Self:
        return self if type(self) is Fraction else type(self)(self._numerator, self._denominator)

    def __deepcopy__(self, memo: Any) -> Self:
        return self.__copy__()
