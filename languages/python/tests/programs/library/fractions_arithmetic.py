import copy
import math
import operator
from fractions import Fraction as F


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


print(repr(F(6, -4)), F(), F(0.375), F(F(1, 2), F(3, 4)), F(True), F.from_float(0.5), F.from_number(2))
for name in "add sub mul truediv floordiv mod pow eq lt ge".split():
    f = getattr(operator, name)
    print(name, [f(a, b) for a, b in [(F(-7, 6), F(2)), (F(9, 4), F(1, 2)), (F(1, 4), -2)]])
    print(name, [f(a, b) for a, b in [(3, F(-2)), (F(1, 4), 0.5), (0.25, F(1, 2))]])
print(F(1, 2) + 1j, divmod(F(7, 2), F(1, 3)), sum(F(1, n) for n in range(1, 30)))
for x in F(5, 2), F(-7, 2), F(-1, 3), F(4), F(12345, 200):
    print(int(x), math.floor(x), math.ceil(x), round(x), round(x, 2), round(x, -1), abs(x), hash(x))
print(hash(F(1, 4)) == hash(0.25), F(1, 3) < math.inf, operator.eq(F(1, 3), math.nan), F(1, 10) == 0.1)
print([str(F(math.pi).limit_denominator(n)) for n in (1, 10, 100, 1000)], bool(F(0)))
print(F(3, 4).as_integer_ratio(), F(4, 2).is_integer(), copy.deepcopy(F(1, 3)), float(F(1, 8)))
attempt(lambda: F(1, 0))
attempt(lambda: F(1, 2) / 0)
attempt(lambda: F(0) ** -1)
attempt(lambda: F(1.5, 2))
attempt(lambda: F([]))
attempt(lambda: F(1) + "a")
