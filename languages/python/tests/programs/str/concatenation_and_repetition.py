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
    [
        "ab" + "é",
        "" + "",
        "ab" * 3,
        2 * "😀",
        "ab" * 0,
        "ab" * -1,
        "ab" * True,
        "" * 10**9,
    ]
)
first = second = "abc"
first += "d"
print(first, second)
attempt(lambda: "a" + 1)
attempt(lambda: "a" + b"b")
attempt(lambda: "a" + None)
attempt(lambda: "a" * "b")
attempt(lambda: "a" - "b")
misuse(lambda: "a" * 2**64)


def checksum(count):
    total = 0
    text = ""
    for i in range(count):
        before = text
        text += "aé日😀"[i // 225]
        total = (total * 31 + (len(before))) % 1000000007
        total = (total * 31 + (len(text))) % 1000000007
        total = (total * 31 + (ord(text[i // 2]))) % 1000000007
    return total


print(checksum(900))
