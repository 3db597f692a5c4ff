def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


for data in (
    b"",
    b"\x80",
    b"\x01\xff",
    b"\xff" * 8,
    b"\x80" + bytes(7),
    bytes(range(12)),
):
    print(
        int.from_bytes(data),
        int.from_bytes(data, "little"),
        int.from_bytes(data, signed=True),
    )
print(
    int.from_bytes([1, 0]),
    int.from_bytes(iter((1, 2))),
    int.from_bytes(memoryview(b"ab")),
)
print(bool.from_bytes(b"\x02"), bool.from_bytes(b"\x00"))
misuse(lambda: int.from_bytes("ab"))
misuse(lambda: int.from_bytes(3))
misuse(lambda: int.from_bytes([256]))
