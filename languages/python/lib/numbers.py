"""The abstract classes of the numeric tower."""

from abc import ABCMeta, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Complex", "Integral", "Number", "Rational", "Real"]


def _required() -> Any:
    def method(self: Any, *operands: Any) -> Any:
        raise NotImplementedError

    return abstractmethod(method)


class Number(metaclass=ABCMeta):
    """Any kind of number."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]


class Complex(Number):
    """A number with a real and an imaginary part."""

    __slots__ = ()

    __add__ = __radd__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _required()
    __pow__ = __rpow__ = __neg__ = __pos__ = __abs__ = __eq__ = __complex__ = _required()
    conjugate = _required()
    real = imag = property(_required())

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other


class Real(Complex):
    """A number on the real line."""

    __slots__ = ()

    __float__ = __trunc__ = __floor__ = __ceil__ = __round__ = _required()
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __lt__ = __le__ = _required()

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return other // self, other % self

    def __complex__(self) -> complex:
        return complex(float(self))

    @property
    def real(self) -> Any:
        return +self

    @property
    def imag(self) -> Any:
        return 0

    def conjugate(self) -> Any:
        return +self


class Rational(Real):
    """A ratio of integers, in lowest terms."""

    __slots__ = ()

    numerator = denominator = property(_required())

    def __float__(self) -> float:
        return int(self.numerator) / int(self.denominator)


class Integral(Rational):
    """A whole number."""

    __slots__ = ()

    __int__ = __invert__ = __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = _required()
    __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = _required()

    def __index__(self) -> int:
        return int(self)

    def __float__(self) -> float:
        return float(int(self))

    @property
    def numerator(self) -> Any:
        return +self

    @property
    def denominator(self) -> Any:
        return 1


Complex.register(complex)
Real.register(float)
Integral.register(int)
