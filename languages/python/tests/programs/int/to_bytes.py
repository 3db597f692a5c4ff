def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


print((1).to_bytes(), (0).to_bytes(0), (258).to_bytes(2), (258).to_bytes(4, "little"))
print((2**64).to_bytes(length=9, byteorder="big"), True.to_bytes(2))
for n in (127, -128, -1, -129, 32767, -32768):
    print(n, n.to_bytes(2, signed=True), n.to_bytes(3, "little", signed=True))
attempt(lambda: (256).to_bytes(1))
attempt(lambda: (-1).to_bytes(1))
attempt(lambda: (128).to_bytes(1, signed=True))
misuse(lambda: (1).to_bytes(-1))
misuse(lambda: (1).to_bytes(1, "middle"))
misuse(lambda: (1).to_bytes(0))
misuse(lambda: (1).to_bytes(1, "big", True))
