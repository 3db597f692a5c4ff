def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def fold(total, value):
    return (total * 31 + int.from_bytes(repr(value).encode())) % 1000000007


for text in ("abcdefg", "aé日😀bçd"):
    print([text[:], text[2:], text[:-2], text[-100:100], text[5:2], text[None:3]])
    print([text[::-1], text[::2], text[5:1:-2], text[-1:-100:-3], text[1::100]])
    print([text[-(2**70) : 2**70], text[:: 2**70], text[:: -(2**63)]])
print("😀abc"[1:] == "abc", "😀abc"[1:].isascii(), {"abc": 1}["éabc"[1:]])
attempt(lambda: "abc"[::0])
attempt(lambda: "abc"[1.0:])


def checksum(count):
    total = 0
    for i in range(count):
        total = fold(total, ("aé日😀bçd"[i % 17 - 8 : i % 13 - 4 : i % 5 - 2 or None]))
    return total


print(checksum(600))
