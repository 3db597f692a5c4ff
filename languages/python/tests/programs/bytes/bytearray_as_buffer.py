def sieve(limit):
    flags = bytearray([1]) * limit
    flags[:2] = b"\0\0"
    for n in range(2, limit):
        if flags[n]:
            flags[n * n :: n] = bytes(len(range(n * n, limit, n)))
    return flags.count(1), flags.rfind(1)


print(sieve(1000))


def checksum(count):
    total = 0
    queue = bytearray()
    for i in range(count):
        queue.append(i & 255)
        queue[-1] ^= queue[0] >> 1
        if len(queue) > 10:
            del queue[:3]
        total = (total * 31 + (queue[-1] + len(queue))) % 1000000007
    return total


print(checksum(800))
