pairs = [(2**53 + 1, 2.0**53), (2**63 - 1, 2.0**63), (2**63, 2.0**63), (10**23, 1e23)]
pairs += [(10**22, 1e22), (10**400, 1e308), (2**47, 2.0**47 + 0.5), (0, 5e-324)]
for n, x in pairs:
    print(n == x, n != x, n < x, n <= x, x < n, x <= n, -n < -x, -n >= -x)
print(
    sorted([2**53 + 1, 2.0**53, 2**53 - 1, 2.0**53 + 2]),
    len({10**23, 1e23, 10**22, 1e22}),
)


def checksum(count):
    total = 0
    for i in range(count):
        n = 2**60 + i - 400
        total = (total * 31 + (n < 2.0**60)) % 1000000007
        total = (total * 31 + (n == 2.0**60)) % 1000000007
        total = (total * 31 + (float(n) > n)) % 1000000007
    return total


print(checksum(800))
