edge = 2**47
for n in (edge - 1, edge, edge + 1, -edge - 1, -edge, 1 - edge, 2 * edge - 1, 2 * edge):
    print(n, n + 1, n - 1, -n, ~n, abs(n), n * n, n // -1, n >> 47, n << 1, float(n))
print(
    {edge - 1: "found"}[edge + 5 - 6], [10, 20][edge + 1 - edge], edge in [2**48 // 2]
)


def checksum(count):
    total = 0
    for i in range(count):
        n = 2**47 - 300 + i
        total = (total * 31 + (n + 1)) % 1000000007
        total = (total * 31 + (-n - 1)) % 1000000007
        total = (total * 31 + (n ^ (n - 1))) % 1000000007
        total = (total * 31 + (n == 2**47)) % 1000000007
        total = (total * 31 + ((n - 2**47) * i)) % 1000000007
    return total


print(checksum(600))
