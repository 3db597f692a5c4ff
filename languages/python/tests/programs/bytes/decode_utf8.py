print(
    b"a\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80".decode(), repr(b"\xef\xbb\xbfa".decode())
)
broken = [
    b"\xff",
    b"a\x80b",
    b"\xc3",
    b"\xc3(",
    b"\xe2\x82",
    b"\xf0\x9f\x98x",
    b"\xc0\x80",
]
broken += [b"\xe0\x80\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80"]
for data in broken:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        print(error)
        print(error.encoding, error.object, error.start, error.end, error.reason)
    for handler in ("ignore", "replace", "backslashreplace", "surrogateescape"):
        print(ascii(data.decode(errors=handler)), end=" ")
    print()
print(ascii(b"\xed\x9f\xbf\xee\x80\x80".decode()))
print(ascii(b"\xc2\x80\xdf\xbf\xe0\xa0\x80".decode()))
print(ascii(b"\xf0\x90\x80\x80\xf4\x8f\xbf\xbf".decode()))
