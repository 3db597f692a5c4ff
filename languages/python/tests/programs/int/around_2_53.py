edge = 2**53
for n in range(edge - 2, edge + 5):
    print(
        n, float(n), int(float(n)), n == float(n), n < float(n), n / 1, -n / 3, n + 0.0
    )
print((edge + 1) / (edge + 3), (edge * 3 + 3) / 3, 1 / (edge + 1))


def checksum(count):
    total = 0
    for i in range(count):
        n = 2**53 - 300 + i
        total = (total * 31 + (int(float(n)))) % 1000000007
        total = (total * 31 + (n == n + 0.0)) % 1000000007
        total = (total * 31 + (int(n / 3))) % 1000000007
        total = (total * 31 + (n > 9007199254740992.0)) % 1000000007
    return total


print(checksum(600))
