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


for text in ("", "aaaa", "banana", "é😀é😀é"):
    print([text.count(part) for part in ("", "a", "aa", "ana", "é", "é😀é")])
    print(
        text.count("a", 2),
        text.count("a", -3, -1),
        text.count("", 1, 3),
        text.count("", 99),
    )
attempt(lambda: "abc".count(1))
misuse(lambda: "abc".count())
misuse(lambda: "abc".count(b"a"))
