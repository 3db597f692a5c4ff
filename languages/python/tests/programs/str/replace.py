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


for count in (-1, 0, 1, 2, 100):
    print(
        [
            "banana".replace("a", "é", count),
            "abc".replace("", "-", count),
            "".replace("", "x", count),
        ]
    )
print(
    "aaaa".replace("aa", "a"),
    "aaa".replace("a", "aa", count=2),
    "a😀b".replace("😀", "") == "ab",
)
print("abc".replace("abcd", ""), "日本".replace("", "|"), "abc".replace("", ""))
attempt(lambda: "a".replace("a", 1))
attempt(lambda: "a".replace(None, ""))
misuse(lambda: "a".replace("a"))
misuse(lambda: "a".replace("a", "b", 1.0))
