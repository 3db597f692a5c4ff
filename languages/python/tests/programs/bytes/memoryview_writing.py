data = bytearray(b"abcdefgh")
view = memoryview(data)
view[0] = 65
view[2:][:2] = b"CD"
view[::-4] = b"12"
print(data)
view[1:] = view[:-1]
data[0] = 33
print(data, view[0])
try:
    view.toreadonly()[0] = 1
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    view[0] = 256
except Exception as error:
    print(type(error).__name__)
try:
    view[:2] = b"abc"
except Exception as error:
    print(type(error).__name__)
try:
    del view[0]
except Exception as error:
    print(type(error).__name__)


def checksum(count):
    total = 0
    for i in range(count):
        view[i % 8] = (view[(i + 3) % 8] + i) & 255
        total = (total * 31 + (data[i % 8])) % 1000000007
    return total


print(checksum(500))
