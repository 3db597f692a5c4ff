edge = 2**63
for n in (edge - 1, edge, edge + 1, -edge - 1, -edge, 1 - edge, 2 * edge - 1, 2 * edge):
    print(
        n, n + 1, n - 1, -n, ~n, abs(n), n * n, n * -1, divmod(n, -1), n >> 63, n << 1
    )
print(3037000499 * 3037000499, 3037000500 * 3037000500)


def checksum(count):
    total = 0
    for i in range(count):
        n = 2**63 - 300 + i
        total = (total * 31 + (n + 1)) % 1000000007
        total = (total * 31 + (-n - 1)) % 1000000007
        total = (total * 31 + (-n // -1)) % 1000000007
        total = (total * 31 + (abs(-n))) % 1000000007
        total = (total * 31 + (n & 0xFFFFFFFFFFFFFFFF)) % 1000000007
        total = (total * 31 + (n < 2**63)) % 1000000007
    return total


print(checksum(600))
