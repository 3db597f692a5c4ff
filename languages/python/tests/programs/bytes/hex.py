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


data = bytes([0, 1, 171, 205, 255])
print(
    data.hex(),
    data.hex(":"),
    data.hex(" ", 2),
    data.hex(b"-", -2),
    data.hex(":", 0),
    [b"".hex(":")],
)
print(bytearray(data).hex(sep="_", bytes_per_sep=4), memoryview(data)[::-1].hex())
print(
    bytes.fromhex("00 aB\tCd\n"),
    bytearray.fromhex("4142"),
    bytes.fromhex(""),
    bytes.fromhex(b"41"),
)
attempt(lambda: bytes.fromhex("zz"))
attempt(lambda: bytes.fromhex("abc"))
misuse(lambda: bytes.fromhex("a b"))
misuse(lambda: bytes.fromhex(1))
misuse(lambda: data.hex("::"))
