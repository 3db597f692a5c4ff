import struct
from typing import Any


def attempt(function: Any, *arguments: Any, **options: Any) -> None:
    try:
        print(function(*arguments, **options))
    except (ArithmeticError, LookupError, TypeError, ValueError, RuntimeError, BufferError) as error:
        print(type(error).__name__, error)


def refused(function: Any, *arguments: Any) -> None:
    try:
        attempt(function, *arguments)
    except struct.error as error:
        print(repr(error))


for order in "@=<>!":
    layout = order + "bH x2i?q L c3s4p efd"
    data = struct.pack(layout, -1, 513, 7, -8, [0], -(2**63), 9, b"c", b"ab", b"hello", 0.1, 0.1, 1)
    print(struct.calcsize(layout), data.hex(), struct.unpack(layout, data))
print(struct.unpack("QZdF", struct.pack("QZdF", 2**64 - 1, 1 + 2j, 3)), struct.calcsize("b0q"))
print([struct.pack(">e", x).hex() for x in (65504, 6e-8, 2049, 2051, -0.0, float("inf"))])
pair = struct.Struct("<hH")
buffer = bytearray(12)
pair.pack_into(buffer, -4, -2, 3)
with memoryview(buffer) as view, view[2:] as part:
    struct.pack_into(">I", part, 1, 0x01020304)
buffer += b"abcd"
print(pair, pair.size, pair.format, pair.unpack_from(buffer, offset=8), list(pair.iter_unpack(buffer)))
print(sum(pair.unpack(pair.pack(-step, step * 3))[step % 2] for step in range(500)))
for layout, value in ("b", 200), ("<Q", -1), ("i", 1.0), ("d", "a"), ("f", 1e300), ("c", b""), ("s", ""):
    refused(struct.pack, layout, value)
for layout in "ii", "y", "3", "<n", "9" * 30 + "i":
    refused(struct.pack, layout, 1)
refused(struct.unpack, "i", b"")
refused(struct.unpack, "i", "abcd")
refused(struct.iter_unpack, "i", b"a")
refused(struct.pack_into, "i", b"abcd", 0, 1)
for offset in 1, -1, -9:
    refused(struct.unpack_from, "i", b"abcd", offset)
    refused(struct.pack_into, "i", bytearray(4), offset, 1)
