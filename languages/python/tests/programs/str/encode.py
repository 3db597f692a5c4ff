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


for text in ("", "abc", "é", "€", "😀"):
    for codec in (
        "utf-8",
        "ascii",
        "latin-1",
        "utf-16",
        "utf-16-be",
        "utf-32",
        "utf-32-le",
    ):
        attempt(lambda: text.encode(codec))
for alias in ("UTF8", "utf_8", "latin1", "ISO-8859-1", "UTF-16LE"):
    print("é".encode(encoding=alias))
attempt(lambda: "a".encode("no-such-codec"))
misuse(lambda: "a".encode(None))
