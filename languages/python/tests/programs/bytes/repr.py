def fold(total, value):
    return (total * 31 + int.from_bytes(repr(value).encode())) % 1000000007


samples = [b"", b"it's", b'"hi"', b"'\"", b"\\", b"\t\n\r", b"\0\x1f \x7e\x7f\x80\xff"]
for data in samples:
    print(repr(data), repr(bytearray(data)), eval(repr(data)) == data)
print(bytes(range(256)))
print(b"\101\x41\n", rb"\n", f"{b'a'!r}")


def checksum(count):
    total = 0
    for i in range(count):
        total = fold(total, (bytes([i % 256, i // 2])))
    return total


print(checksum(512))
