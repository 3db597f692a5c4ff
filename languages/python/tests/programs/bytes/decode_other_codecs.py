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
    b"caf\xe9".decode("latin-1"),
    bytearray(b"abc").decode("ascii"),
    b"a\xe9".decode("ascii", "replace"),
)
print(
    b"\xff\xfea\0".decode("utf-16"),
    b"\xfe\xff\0a".decode("utf-16"),
    b"a\0".decode("utf-16"),
)
print(
    ascii(b"\xff\xfea\0".decode("utf-16-le")), b"\xd8\x3d\xde\x00".decode("utf-16-be")
)
print(
    b"\0\0\xfe\xff\0\x01\xf6\0".decode("utf-32"),
    ascii(b"a\0b".decode("utf-16-le", "replace")),
)
attempt(lambda: b"caf\xe9".decode("ascii"))
attempt(lambda: b"a".decode("no-such-codec"))
attempt(lambda: b"a".encode())
misuse(lambda: b"a".decode("utf-16"))
misuse(lambda: b"\0\xd8a\0".decode("utf-16-le"))
misuse(lambda: b"\0\0\x11\0".decode("utf-32-le"))
