def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


for kind in (bytes, bytearray):
    data = kind(b" \tabba\xa0\n")
    print(
        data.strip(),
        data.lstrip(),
        data.rstrip(),
        data.strip(b" \t\na\xa0"),
        data.expandtabs(4),
    )
    print(
        kind(b"ab").center(5, b"*"),
        kind(b"a").ljust(3),
        kind(b"a").rjust(3, b"0"),
        kind(b"-1").zfill(4),
    )
    print(
        data.replace(b"b", b"xx"),
        data.replace(b"", b".", 2),
        data.replace(b"a", b"", 1),
    )
    print(
        data.translate(kind.maketrans(b"ab", b"AB")),
        data.translate(None, delete=b"b \t"),
    )
    misuse(lambda: data.strip("a"))
    misuse(lambda: data.center(20, "*"))
    misuse(lambda: data.translate(b"short"))
    misuse(lambda: kind.maketrans(b"a", b""))
    misuse(lambda: data.replace("a", "b"))
