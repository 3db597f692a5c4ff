def fold(total, value):
    return (total * 31 + int.from_bytes(repr(value).encode())) % 1000000007


print(
    "%s %r %a" % ("é", "é", "é"),
    "[%5s][%-5s][%.2s][%5.1r][%05s]" % ("é", "b", "日本語", "x", "y"),
)
print("%c%c%3c" % (65, "é", 0x1F600), "100%%" % (), "%d%%" % 5)
print("%s" % [1, 2], "%s" % ((1, 2),), "%s" % None, "%s" % {"a": 1}, "none" % {})
print("%(a)s %(b)05.1f %(a)r %(c(d))s" % {"a": "x", "b": 2, "c(d)": 3})
template = "%s and %s"
template %= (1, 2.0)
print(template)


def checksum(count):
    total = 0
    for i in range(count):
        total = fold(total, ("%s=%-6r|%3s" % (i, str(i), i % 2 == 0)))
    return total


print(checksum(400))
