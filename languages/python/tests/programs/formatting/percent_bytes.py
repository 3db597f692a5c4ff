def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


class Packet:
    def __bytes__(self):
        return b"packet"


print(b"%s %b %s %s" % (b"a", bytearray(b"b"), memoryview(b"c"), Packet()))
print(
    b"%d %05.1f %#x %%" % (1, 2.25, 255), b"%c%c" % (255, b"z"), b"%a %r" % ("é", [1])
)
print(
    b"[%5s][%-5s][%.1s]" % (b"a", b"b", b"cd"),
    b"%(k)d" % {b"k": 1},
    bytearray(b"%d") % 7,
)
misuse(lambda: b"%s" % "text")
misuse(lambda: b"%s" % 1)
misuse(lambda: b"%c" % 256)
misuse(lambda: b"%d" % b"1")
misuse(lambda: b"%s %s" % (b"a",))
