for data in (
    b"",
    b"hello wORLD's",
    b"Ab Cd",
    b"A1",
    b"12",
    b" \t\v",
    b"\xe9a",
    bytearray(b"xY"),
):
    print(data.upper(), data.lower(), data.title(), data.capitalize(), data.swapcase())
    print(data.isalpha(), data.isalnum(), data.isdigit(), data.isspace())
    print(data.isupper(), data.islower(), data.istitle(), data.isascii())


def checksum(count):
    total = 0
    for i in range(count):
        one = bytes([i % 256])
        total = (total * 31 + (one.swapcase()[0])) % 1000000007
        total = (total * 31 + (one.isalnum() + 2 * one.isspace())) % 1000000007
    return total


print(checksum(512))
