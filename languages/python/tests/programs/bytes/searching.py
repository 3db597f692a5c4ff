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


for data in (b"abracadabra", bytearray(b"abracadabra")):
    print(
        data.find(b"bra"),
        data.rfind(b"bra"),
        data.find(99),
        data.find(b"a", 1, 3),
        data.find(b"", 12),
    )
    print(
        data.index(b"c"),
        data.rindex(97, 0, -1),
        data.count(b"a"),
        data.count(98),
        data.count(b""),
    )
    print(
        data.startswith(b"ab"),
        data.startswith((b"x", b"ra"), 2),
        data.endswith(bytearray(b"ra")),
    )
    print(
        data.removeprefix(b"abra"), data.removesuffix(b"abra"), data.removeprefix(b"z")
    )
    attempt(lambda: data.index(b"z"))
    attempt(lambda: data.find("a"))
    attempt(lambda: data.startswith("a"))
    misuse(lambda: data.count(256))
    misuse(lambda: data.endswith(97))
