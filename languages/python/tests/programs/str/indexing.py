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


for text in ("hello", "héllo", "日本語です", "a😀b𝄞c"):
    print(len(text), text[0], text[1], text[-1], text[-5], text[True], list(text))
attempt(lambda: "abc"[3])
attempt(lambda: "abc"[-4])
attempt(lambda: ""[0])
attempt(lambda: text["0"])
attempt(lambda: text[1.0])
misuse(lambda: "abc"[2**64])
try:
    text[0] = "x"
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    del text[0]
except Exception as error:
    print(f"{type(error).__name__}: {error}")


def checksum(count):
    total = 0
    texts = ["plain", "café", "κόσμε", "x😀y"]
    for i in range(count):
        word = texts[i // 200]
        total = (total * 31 + (ord(word[i % len(word)]))) % 1000000007
        total = (total * 31 + (ord(word[-1 - i % 3]))) % 1000000007
    return total


print(checksum(800))
