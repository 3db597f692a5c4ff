data = alias = bytearray(b"abcdef")
data[0] = 65
data[1:3] = b"12345"
data[-1:] = [33, 33]
print(data)
data[::3] = b"____"
del data[1]
print(data)
del data[::-2]
data[1:1] = data
data += b"+"
data *= 2
print(alias)
try:
    data[0] = 256
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    data[99] = 1
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    data[::2] = b"a"
except Exception as error:
    print(type(error).__name__)
try:
    data[:1] = 5
except Exception as error:
    print(type(error).__name__)
try:
    data[:1] = "a"
except Exception as error:
    print(type(error).__name__)
try:
    data += [1]
except Exception as error:
    print(type(error).__name__)
