def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


data = b"ab\x00\xffcd"
print(
    data[0],
    data[-3],
    data[1:4],
    data[::-1],
    data[::2],
    data[10:],
    list(data),
    list(reversed(data)),
)
attempt(lambda: data[6])
attempt(lambda: data["a"])
attempt(lambda: bytearray(data)[-7])
try:
    data[0] = 1
except Exception as error:
    print(f"{type(error).__name__}: {error}")


def checksum(count):
    total = 0
    table = bytes(range(256))
    for i in range(count):
        total = (total * 31 + (table[i % 512 - 256])) % 1000000007
        total = (total * 31 + (sum(table[i % 256 :: 50]))) % 1000000007
    return total


print(checksum(600))
