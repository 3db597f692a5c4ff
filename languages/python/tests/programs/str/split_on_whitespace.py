texts = ["", "   ", " a  b\tc\n", "a\x1cb\x1fc\x85d", "a\xa0b\u2003c\u3000d\u200be"]
for text in texts:
    print(text.split(), text.rsplit())
    print(text.split(None, 1), text.rsplit(None, 1))
    print(text.split(maxsplit=0), text.rsplit(maxsplit=0))
    print(text.split(" "))


def checksum(count):
    total = 0
    for i in range(count):
        words = (" " * (i % 3) + "word\t" * (i % 7)).split()
        total = (total * 31 + (len(words))) % 1000000007
    return total


print(checksum(400))
