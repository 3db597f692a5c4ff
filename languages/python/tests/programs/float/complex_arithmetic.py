a = 3 + 4j
b = 1 - 2j
print(a + b, a - b, a * b, a / b, -a, +a, abs(a), a.conjugate(), a.real, a.imag)
print(a + 1, 1.5 - a, 2 * a, 25 / a, a / 2, True * a)
print(a**2, a**0, b**3, 2j**-2, 0j**0, complex(1e200, 1e200) / complex(1e200, 1e200))
z = a**b
print(round(z.real, 8), round(z.imag, 8))


def checksum(count):
    total = 0
    z = 0j
    for i in range(count):
        z = z * 0.5j + complex(i, -1)
        total = (total * 31 + (int(z.real * 16))) % 1000000007
        total = (total * 31 + (int(abs(z)))) % 1000000007
    return total


print(checksum(500))
