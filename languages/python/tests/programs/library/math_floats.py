import math
from typing import Any


def attempt(function: Any, *arguments: Any, **options: Any) -> None:
    try:
        print(function(*arguments, **options))
    except (ArithmeticError, LookupError, TypeError, ValueError, RuntimeError, BufferError) as error:
        print(type(error).__name__, error)


inf, nan = math.inf, math.nan
NAMES = """acos acosh asin asinh atan atanh ceil cos cosh degrees exp exp2 expm1 fabs floor frexp
gamma isfinite isinf isnan isnormal issubnormal lgamma log log10 log1p log2 modf radians signbit sin
sinh sqrt tan tanh trunc ulp"""
for name in NAMES.split():
    print(name)
    for x in 0.5, -2.5, 3, -0.0, 1, 1000.0, 5e-324, inf, -inf, nan:
        attempt(getattr(math, name), x)
print(math.cbrt(-8), round(math.erf(0.5), 14), round(math.erfc(2), 14))
for name in "atan2", "copysign", "fmax", "fmin", "fmod", "nextafter", "pow", "remainder":
    print(name)
    for x, y in (7, 2), (-7.5, 0.5), (0.0, -1), (1, 0), (inf, 2), (2, -inf), (nan, 1), (10, 400):
        attempt(getattr(math, name), x, y)
for x, y in (8, 2), (10**400, 10), (2, 1), (2, 0), (-(10**400), 2):
    attempt(math.log, x, y)
attempt(math.ldexp, 0.75, 4)
attempt(math.ldexp, 1, 10**30)
attempt(math.ldexp, 1, 1.0)
attempt(math.fma, 0.1, 10, -1)
attempt(math.fma, inf, 0, 1)
attempt(math.nextafter, -5e-324, 1, steps=3)
attempt(math.isclose, 1, 1.05, rel_tol=0.1)
attempt(math.isclose, inf, 1e308)
attempt(math.isclose, 1, 1, abs_tol=-1)
attempt(math.sin, "1")
attempt(math.trunc, "1")


class Odd:
    def __floor__(self) -> str:
        return "floor"

    def __float__(self) -> float:
        return 2.5


print(math.floor(Odd()), math.ceil(Odd()), math.exp(Odd()), math.floor(1e20), math.ceil(True))
total, whole = 0.0, 0
for step in range(500):
    x = (step - 250) / 7
    total += math.sin(x) + math.cos(step) + math.fabs(x) + math.sqrt(step)
    whole += math.floor(x) + 3 * math.ceil(x) + math.floor(step)
    try:
        total += math.log(450 - step)
    except ValueError:
        whole += 1
print(total, whole)
