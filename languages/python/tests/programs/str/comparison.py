def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


words = [
    "",
    "a",
    "A",
    "ab",
    "a\0",
    "b",
    "é",
    "e\u0301",
    "\uffff",
    "😀",
    "\ud800",
    "10",
    "9",
]
print(ascii(sorted(words)))
print("é" == "e\u0301", "a" < "ab" <= "ab", "\uffff" < "\U00010000", "1" == 1, "a" != 1)
print(
    "" in "", "" in "a", "bc" in "abc", "😀" in "abc", "a" in "😀a", "ac" not in "abc"
)
attempt(lambda: "a" < 1)
attempt(lambda: 1 in "abc")
attempt(lambda: None in "abc")


def checksum(count):
    total = 0
    for i in range(count):
        a, b = words[i % 13], words[i // 13 % 13]
        total = (total * 31 + ((a < b) + 2 * (a == b) + 4 * (a in b))) % 1000000007
    return total


print(checksum(500))
