class Celsius(float):
    def __str__(self):
        return f"{self:.1f}°C"

    def __neg__(self):
        return Celsius(super().__neg__())


class Phasor(complex):
    def __new__(cls, size):
        return super().__new__(cls, 0, size)


c = Celsius("21.55")
print(
    c,
    repr(c),
    -c,
    c + 1,
    round(c),
    type(float(c)),
    Celsius.fromhex("0x1p1"),
    hash(c) == hash(21.55),
)
p = Phasor(2)
print(
    p, p * p, abs(p), type(p + 0), type(p.conjugate()), isinstance(p, complex), p == 2j
)
