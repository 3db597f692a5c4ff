parts = (0.0, -0.0, 1.0, -2.5, 1e16, 1e-5, float("inf"), float("nan"))
for real in parts:
    print([complex(real, imag) for imag in parts])
print(1j, -1j, 0 - 1j, -0j, 1e15j, str(1 + 0j), bool(0j), bool(-0j), bool(1e-300j))
infinite = complex(float("inf"), 1)
print(
    infinite * 2, infinite / 2, 1 / infinite, abs(infinite), -0.0 + complex(-0.0, -0.0)
)


def round_trips(z):
    return repr(complex(repr(z))) == repr(z)


print(all(round_trips(complex(real, imag)) for real in parts for imag in parts))
print(complex(0.1, 0.2) * 3, complex(1e22, -1e-22), [str(-(1 + 1j))])
