def fold(total, value):
    return (total * 31 + int.from_bytes(repr(value).encode())) % 1000000007


print(0.1, 0.1 + 0.2, 1 / 3, 2 / 3, 100.0, 1.1 * 1.1, 4.35 * 100)
print(1e15, 1e16, 9999999999999998.0, 123456789012345678.0, 1e22, 1e23)
print(0.0001, 0.00001, 0.00012345, 1.5e-7, 1e100, -1.25e-100)
print(5e-324, 2.2250738585072014e-308, 2.225073858507201e-308, 1.7976931348623157e308)
print([2.0**n for n in range(-30, 80, 11)])


def checksum(count):
    total = 0
    for i in range(count):
        x = (i + 1) / 7 * float(f"1e{i % 50 - 25}")
        assert float(repr(x)) == x
        total = fold(total, (x))
    return total


print(checksum(500))
