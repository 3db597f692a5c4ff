"""Big integers: Pell's equation, Bernoulli numbers, Catalan numbers and a change of base."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

LIMIT = 38000
MODULUS = 2**61 - 1
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def continued_root(n: int) -> Iterator[int]:
    root = math.isqrt(n)
    offset, divisor, term = 0, 1, root
    while True:
        yield term
        offset = divisor * term - offset
        divisor = (n - offset * offset) // divisor
        term = (root + offset) // divisor


def solve_pell(n: int) -> tuple[int, int]:
    """The least x and y with x² - n·y² = 1."""
    x, old_x, y, old_y = 1, 0, 0, 1
    for term in continued_root(n):
        x, old_x = term * x + old_x, x
        y, old_y = term * y + old_y, y
        if x * x - n * y * y == 1:
            break
    return x, y


def bernoulli(count: int) -> list[Fraction]:
    row: list[Fraction] = []
    numbers = []
    for m in range(count):
        row.append(Fraction(1, m + 1))
        for j in range(m, 0, -1):
            row[j - 1] = j * (row[j - 1] - row[j])
        numbers.append(row[0])
    return numbers


def catalan(count: int) -> list[int]:
    numbers = [1]
    while len(numbers) < count:
        numbers.append(sum(a * b for a, b in zip(numbers, reversed(numbers))))
    return numbers


def to_base(n: int, base: int) -> str:
    digits = []
    while n:
        n, digit = divmod(n, base)
        digits.append(DIGITS[digit])
    return "".join(reversed(digits)) or "0"


def main() -> None:
    first = 100_000
    solutions = {n: solve_pell(n) for n in range(first, first + LIMIT) if math.isqrt(n) ** 2 != n}
    hardest = max(solutions, key=solutions.__getitem__)
    print(
        hardest, solutions[hardest][0].bit_length(), sum(y for _, y in solutions.values()) % MODULUS
    )
    total = sum(bernoulli(200), Fraction())
    print(total.numerator % MODULUS, total.denominator % MODULUS)
    numbers = catalan(600)
    texts = [to_base(number, 36) for number in numbers]
    assert [int(text, 36) for text in texts] == numbers
    print(sum(text.count("z") for text in texts), texts[-1][:24])


main()
