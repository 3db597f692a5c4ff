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


for text in ("", " \t\n", "  a b  ", "\xa0\u2003x\x1f\x85", "\0x\u200b"):
    print(
        [text.strip(), text.lstrip(), text.rstrip(), text.strip(None), text.strip("")]
    )
print(
    [
        "www.example.com".strip("cmow."),
        "😀é😀x😀".lstrip("é😀"),
        "aaa".rstrip("a"),
        "a-c".strip("a-c"),
    ]
)
attempt(lambda: "a".strip(1))
misuse(lambda: "a".lstrip(b"a"))
misuse(lambda: "a".rstrip(["a"]))
misuse(lambda: "a".strip(chars="a"))
