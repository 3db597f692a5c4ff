def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


for text in ("", "\t", "a\tb", "abcd\t\te", "a\n\tb\r\tc", "é😀\tx", "12345678\t9"):
    print(repr(text.expandtabs()))
    print([text.expandtabs(size) for size in (4, 1, 0, -1)])
print(repr("a\tb".expandtabs(tabsize=3)))
misuse(lambda: "a".expandtabs("4"))
misuse(lambda: "a".expandtabs(None))


def checksum(count):
    total = 0
    for i in range(count):
        total = (
            total * 31 + (len(("x" * (i % 11) + "\t").expandtabs(i % 9)))
        ) % 1000000007
    return total


print(checksum(400))
