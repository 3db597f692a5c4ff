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


class Plain:
    def __repr__(self):
        return "from repr"


class Wrong:
    def __str__(self):
        return 5


print(
    [
        str(),
        str(None),
        str(1.0),
        str([1, "a"]),
        str(object=3),
        str(Plain()),
        str(int),
        str(...),
    ]
)
print(
    str(b"\xc3\xa9", "utf-8"),
    str(bytearray(b"\xe9"), "latin-1"),
    str(b"a\xff", errors="ignore"),
)
print(str(memoryview(b"hi"), encoding="ascii"), repr(str(encoding="ascii")))
attempt(lambda: str(Wrong()))
attempt(lambda: "a".decode())
attempt(lambda: "a".append("b"))
misuse(lambda: str("a", "utf-8"))
misuse(lambda: str(1, "utf-8"))
misuse(lambda: str.upper(1))
