edge = 2**31
for n in (edge - 1, edge, edge + 1, -edge - 1, -edge, 1 - edge, 2 * edge - 1, 2 * edge):
    print(
        n, n + 1, n - 1, -n, ~n, abs(n), n * 2, n * n, n // -1, n % -1, n >> 31, n << 1
    )
print(46340 * 46340, 46341 * 46341, 65536 * 32768, -65536 * 32768)


def checksum(count):
    total = 0
    for i in range(count):
        n = 2**31 - 300 + i
        total = (total * 31 + (n + 1)) % 1000000007
        total = (total * 31 + (-n - 1)) % 1000000007
        total = (total * 31 + (n * 3 // 7)) % 1000000007
        total = (total * 31 + (n >= 2**31)) % 1000000007
    return total


print(checksum(600))
