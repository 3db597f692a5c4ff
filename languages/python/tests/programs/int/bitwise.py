def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


values = [0, -1, 12, -12, 2**47, -(2**63), 2**64 - 1, -(2**70) - 5]
for a in values:
    print(a, ~a)
    print([a & b for b in values])
    print([a | b for b in values])
    print([a ^ b for b in values])
attempt(lambda: 1 & 1.0)
attempt(lambda: 1 | "a")
attempt(lambda: ~1.5)


def checksum(count):
    total = 0
    state = 88172645463325252
    for i in range(count):
        state ^= (state << 13) & (2**64 - 1)
        state ^= state >> 7
        state ^= (state << 17) & (2**64 - 1)
        total = (total * 31 + (state & ~i)) % 1000000007
    return total


print(checksum(1000))
