good = ["a", "_", "_1", "class", "é", "变量", "a·b", "ℌ", "e\u0301", "x٣"]
bad = ["", "1a", "a b", "a-b", "a.b", "$", "·a", "😀", "\u0301", "a²", "a\0"]
for text in good + bad:
    print(ascii(text), text.isidentifier())


def checksum(count):
    total = 0
    for i in range(count):
        total = (total * 31 + (chr(i).isidentifier())) % 1000000007
        total = (total * 31 + (("a" + chr(i)).isidentifier())) % 1000000007
    return total


print(checksum(400))
