def fold(total, value):
    return (total * 31 + int.from_bytes(repr(value).encode())) % 1000000007


zero = -0.0
print(zero, -zero, zero == 0, zero < 0, bool(zero), abs(zero), int(zero), hash(zero))
print(
    zero + 0, zero + zero, zero - 0, 0 - zero, zero * 1, zero * -1, 0 * -1.0, zero / 5
)
print(zero // 1, zero % 1, 0.0 % -1, -4.0 % 2, 4.0 % -2, zero**3, zero**2, zero**0.5)
print(
    round(-0.4, 0),
    round(-0.4),
    max(0.0, zero),
    max(zero, 0.0),
    sum([zero]),
    {0.0: 1, zero: 2},
)
print((0.0, -0.0, 0, False), -1e-320 / 1e10)


def checksum(count):
    total = 0
    for i in range(count):
        x = (i % 3 - 1) * 0.0
        total = fold(total, (x, -x, x + 0.0, x - 0.0, 0.0 - x, x * 0, abs(x), x + 0))
    return total


print(checksum(500))
