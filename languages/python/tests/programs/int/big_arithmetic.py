a = 3**200
b = 7**60 + 1
print(a + b, b - a)
print(a * -b)
print(divmod(a, b), divmod(-a, b), divmod(a, -b))
print(divmod(2**192 - 1, 2**96 - 1), divmod(2**128, 2**64 + 1))
print(a - a, a // a, a + 1 - a, bool(a - a), a > b > -b > -a)
huge = 11**3000
print((huge * huge - 1) // (huge + 1) == huge - 1, huge**2 % 1000003)


def checksum(count):
    total = 0
    low, high = 0, 1
    for i in range(count):
        low, high = high, low + high
        total = (total * 31 + (high)) % 1000000007
        total = (total * 31 + (high // (i + 1))) % 1000000007
    return total


print(checksum(500))
