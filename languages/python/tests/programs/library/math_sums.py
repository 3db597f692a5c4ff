import math
import math.integer
from fractions import Fraction
from typing import Any


def attempt(function: Any, *arguments: Any, **options: Any) -> None:
    try:
        print(function(*arguments, **options))
    except (ArithmeticError, LookupError, TypeError, ValueError, RuntimeError, BufferError) as error:
        print(type(error).__name__, error)


inf, nan = math.inf, math.nan
for terms in [], [0.1] * 10, [1e100, 1, -1e100], [1e16, 1, 1e-16], [inf, -inf], [1e308] * 2, [nan]:
    attempt(math.fsum, terms)
for sides in (), (-3,), (3, 4), (0.1, 0.2, 0.3), (1e308, 1e308), (5e-324, 1e-323), (nan, inf):
    attempt(math.hypot, *sides)
attempt(math.dist, range(9), [0.5] * 9)
attempt(math.dist, [1], [1, 2])
attempt(math.sumprod, [1, 2], [3, 4])
attempt(math.sumprod, [0.1] * 10, [True] * 10)
attempt(math.sumprod, [2**62, 2**62, 0.5], [2, 3, 1])
attempt(math.sumprod, [Fraction(1, 3), 2], [3, Fraction(1, 7)])
attempt(math.sumprod, [1], [])
print(math.prod([]), math.prod(range(1, 30)), math.prod([1.5, 2], start=3), math.prod([2], start="a"))
for n in 0, 20, 21, 50, -1, 10**30, 1.0:
    attempt(math.factorial, n)
for n in 0, 24, 25, 2**63 - 1, 10**41, -1:
    attempt(math.isqrt, n)
for n, k in (5, 2), (5, 7), (100, 50), (10**20, 2), (0, 0), (-1, 1), (1, -1), (10**30, 10**29):
    attempt(math.comb, n, k)
    attempt(math.perm, n, k)
for numbers in (), (-4,), (0, 0), (12, -18, 27), (2**70, 6**40), (-(2**63), 0), (2**40, 3**30), (1.0,):
    attempt(math.gcd, *numbers)
    attempt(math.lcm, *numbers)
print(math.perm(4), math.integer.gcd is math.gcd)
