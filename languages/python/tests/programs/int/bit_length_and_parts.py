for n in (0, 1, -1, 255, -256, 2**31, 2**47 - 1, -(2**63), 2**64 - 1, 10**40, True):
    print(n, n.bit_length(), n.bit_count(), n.as_integer_ratio(), n.is_integer())
    print(n.real, n.imag, n.numerator, n.denominator, n.conjugate())
try:
    (5).real = 2
except Exception as error:
    print(type(error).__name__)


def checksum(count):
    total = 0
    for i in range(count):
        n = (i - 250) ** 9
        total = (total * 31 + (n.bit_length())) % 1000000007
        total = (total * 31 + (n.bit_count())) % 1000000007
    return total


print(checksum(500))
