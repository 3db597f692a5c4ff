for n in (0, 1, -1, -2, 2**47, 2**61 - 2, 2**61 - 1, 2**61, -(2**61), 2**63, 10**40):
    print(n, hash(n))
for x in (0.5, -0.5, 1.0, -1.0, 0.1, 1e100, 5e-324, float("inf"), float("-inf")):
    print(x, hash(x), hash(complex(x)) == hash(x))
print(hash(1j), hash(2 + 3j), hash(2.0**80) == hash(2**80))


def checksum(count):
    total = 0
    for i in range(count):
        total = (total * 31 + (hash(i / 8))) % 1000000007
        total = (total * 31 + (hash(-(i**9)))) % 1000000007
        total = (total * 31 + (hash(float(i)) == hash(i))) % 1000000007
    return total


print(checksum(400))
