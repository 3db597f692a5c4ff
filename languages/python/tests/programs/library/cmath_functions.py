import cmath
from typing import Any


def attempt(function: Any, *arguments: Any, **options: Any) -> None:
    try:
        print(function(*arguments, **options))
    except (ArithmeticError, LookupError, TypeError, ValueError, RuntimeError, BufferError) as error:
        print(type(error).__name__, error)


inf, nan = cmath.inf, cmath.nan
POINTS = 0, 1, -4, 0.5 - 2j, complex(-2, -0.0), 1000 + 1j, 1e308j, complex(inf, 1), complex(nan, inf)
NAMES = "acos acosh asin asinh atan atanh cos cosh exp log log10 phase polar sin sinh sqrt tan tanh"
for name in NAMES.split():
    print(name)
    for z in POINTS:
        attempt(getattr(cmath, name), z)
print(cmath.log(8j, 2), cmath.rect(2, cmath.pi / 3), cmath.infj, cmath.nanj, cmath.tau)
print(cmath.isinf(cmath.infj), cmath.isnan(1), cmath.isfinite(1j), cmath.isclose(1j, 1e-10 + 1j))
attempt(cmath.rect, 1, inf)
attempt(cmath.sqrt, "1")
