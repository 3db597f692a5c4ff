def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def fold(total, value):
    return (total * 31 + int.from_bytes(repr(value).encode())) % 1000000007


for a in (7.5, -7.5, 6.0, -6.0, 0.0):
    print([divmod(a, b) for b in (2, -2, 0.1, -2.5)])
print(1 // 0.1, 1 % 0.1, -1e-100 % 1e100, 1e300 % 7, 1e308 // 1e-10, 2**70 // 3.0)
attempt(lambda: 1.0 / 0)
attempt(lambda: 1.0 // 0.0)
attempt(lambda: 1.0 % -0.0)
attempt(lambda: divmod(1.0, 0))


def checksum(count):
    total = 0
    for i in range(count):
        x = (i - 250) * 0.3
        total = fold(total, (x // 0.7, x % 0.7, x % -2, x / 3))
    return total


print(checksum(500))
