a, (b, *c), *d = 1, (2, 3, 4)
print(a, b, c, d)
*a, b = (1,)
print(a, b)
try:
    a, b = tuple("xyz")
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    a, b, c = tuple("xy")
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    a, *b, c = tuple("x")
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    a, b = None
except Exception as error:
    print(f"{type(error).__name__}: {error}")


def checksum(count):
    total = 0
    x, y, z = 1, 2, 3
    for i in range(count):
        x, y, z = y, z, (x + y + i) % 1009
        head, *rest = (x, y, z)[i % 3 :]
        total = (total * 31 + (head + len(rest))) % 1000000007
    return total


print(checksum(500))
