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


for kind in (bytes, bytearray):
    print(
        kind(),
        kind(3),
        kind([0, 255]),
        kind(range(65, 68)),
        kind(b"a"),
        kind("é", "utf-8"),
    )
    print(
        kind(n * 2 for n in (1, 2)), kind(memoryview(b"xy")), kind(True), kind({1: 2})
    )
    attempt(lambda: kind("text"))
    attempt(lambda: kind([256]))
    attempt(lambda: kind(-1))
    attempt(lambda: kind(["a"]))
    misuse(lambda: kind(1.5))
    misuse(lambda: kind(None))
    misuse(lambda: kind(b"a", "ascii"))
    misuse(lambda: kind([-1]))
    misuse(lambda: kind(2**64))
print(bytes("é", encoding="ascii", errors="replace"))
