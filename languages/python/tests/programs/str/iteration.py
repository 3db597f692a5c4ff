letters = iter("aé😀")
print(next(letters), letters.__length_hint__(), list(letters), next(letters, "done"))
print(
    list(reversed("aé😀")),
    sorted("bAéa"),
    min("hello"),
    max("a😀é"),
    dict(["ab", "cd"]),
)
first, *middle, last = "héllo"
print(first, middle, last)
try:
    first, last = "abc"
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    first, last = "a"
except Exception as error:
    print(f"{type(error).__name__}: {error}")


def checksum(count):
    total = 0
    for i in range(count):
        for letter in "aé日😀"[: i % 5]:
            total = (total * 31 + (ord(letter))) % 1000000007
    return total


print(checksum(400))
