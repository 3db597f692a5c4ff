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


for text in ("", "a", "ab", "é😀c"):
    print([text.center(width, "*") for width in range(-1, 7)])
    print([text.ljust(4), text.rjust(4), text.ljust(4, "→"), text.rjust(2, "0")])
print(
    [text.zfill(5) for text in ("", "42", "-42", "+4", "-", "--1", "é", "123456", " 1")]
)
attempt(lambda: "a".center(5, "ab"))
attempt(lambda: "a".ljust("5"))
misuse(lambda: "a".rjust(5, ""))
misuse(lambda: "a".rjust(5, 0))
misuse(lambda: "a".zfill(2.0))
misuse(lambda: "a".center(2**64))
