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


print(
    b"a" + b"b", b"a" + bytearray(b"b"), bytearray(b"a") + b"b", b"a" + memoryview(b"m")
)
print(b"ab" * 2, 0 * b"ab", bytearray(b"x") * -1, bool(b""), bool(b"\0"))
print(
    b"a" == bytearray(b"a"),
    b"a" < b"ab" < bytearray(b"b"),
    b"\x80" > b"\x7f",
    b"a" == "a",
)
print(
    97 in b"abc",
    b"bc" in b"abc",
    b"" in b"",
    bytearray(b"c") in b"abc",
    {b"k": 1}[bytes([107])],
)
attempt(lambda: b"a" + "b")
attempt(lambda: "a" in b"abc")
attempt(lambda: b"a" < "b")
attempt(lambda: hash(bytearray()))
misuse(lambda: 256 in b"a")
misuse(lambda: b"a" * 1.0)
misuse(lambda: b"a" + [1])
misuse(lambda: b"a" ^ b"b")
