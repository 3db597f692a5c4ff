for a in (7, -7, 6, -6, 0, 1, -1):
    print(a, [(a // b, a % b) for b in (2, -2, 3, -3, 1, -1, 100, -100)])
print(-(10**20) // 3, -(10**20) % 3, 10**20 // -7, 10**20 % -7)
print(-1 // 10**20, -1 % 10**20, 1 // -(10**20), 1 % -(10**20))


def checksum(count):
    total = 0
    for i in range(count):
        a = i - 400
        b = i % 13 - 6 or 7
        assert a // b * b + a % b == a
        total = (total * 31 + (a // b)) % 1000000007
        total = (total * 31 + (a % b)) % 1000000007
        total = (total * 31 + (a // 8 + a % 8)) % 1000000007
        total = (total * 31 + (a // -4 + a % -4)) % 1000000007
        total = (total * 31 + (a // 10 + a % 10)) % 1000000007
    return total


print(checksum(800))
