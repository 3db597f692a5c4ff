def climb(start, step):
    n, check = start, 0
    for _ in range(1000):
        n += step
        check ^= n
    return n, check


for bits in (31, 32, 47, 53, 62, 63, 64):
    print(bits, climb(2**bits - 900, 1), climb(900 - 2**bits, -1))


def descend(n):
    for _ in range(1500):
        n -= 1
    return n, [0, 1][n - 2**63 + 300]


print(descend(2**63 + 1200))
