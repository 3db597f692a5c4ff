import numbers
from fractions import Fraction

tower = numbers.Number, numbers.Complex, numbers.Real, numbers.Rational, numbers.Integral
for value in 1, True, 1.5, 1j, Fraction(1, 2), "1":
    print(repr(value), [isinstance(value, level) for level in tower])
for level in tower:
    print(level, sorted(level.__abstractmethods__))
methods = dict.fromkeys(numbers.Integral.__abstractmethods__, lambda self, other=None: 7)
seven = type("Seven", (numbers.Integral,), methods)()
print(float(seven), complex(seven), seven.denominator, seven.imag, divmod(seven, 1), range(seven))
