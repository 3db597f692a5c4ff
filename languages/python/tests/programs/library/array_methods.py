import copy
import struct
from array import array
from collections.abc import MutableSequence
from typing import Any


def attempt(function: Any, *arguments: Any, **options: Any) -> None:
    try:
        print(function(*arguments, **options))
    except (ArithmeticError, LookupError, TypeError, ValueError, RuntimeError, BufferError) as error:
        print(type(error).__name__, error)


a: Any
for code in [*"bBhHiIlLqQefd", "Zf", "Zd"]:
    a = array(code, [1, 2, 3])
    a.append(100)
    a.insert(-1, 7)
    a[0] = a.pop(1)
    print(a, a.itemsize, a[::-2], a.tobytes().hex(), array(code, bytes(a)) == a)
    a.byteswap()
    print(a[:1].tobytes().hex())
    for value in -1, 2 ** (8 * a.itemsize) - 1, 1.5:
        attempt(array, code, [value])
a = array("i", range(10))
a[2:4] = array("i", [-1] * 5)
del a[::3]
a[::3] = array("i", [50, 60, 70])
a.remove(-1)
a.reverse()
a.extend(a[:2])
a.fromlist([4])
a += a[:1] * 2
a *= 2
print(a, a.count(70), a.index(70, 1), 60 in a, list(reversed(a[:3])), a[:1] + a[-1:], a.tolist())
print(a == array("d", a), a < array("b", [71]), a == copy.deepcopy(a), isinstance(a, MutableSequence))
text = array("w", "añ😀")
text.append("z")
text.fromunicode("!")
print(text, text[2], text.tounicode(), array("d"))
with memoryview(a) as view:
    view[0] = -5
    view.cast("B")[4] = 1
    print(view.format, view.nbytes, view[:3].tolist(), a[:2])
    attempt(a.append, 1)
struct.pack_into("h", a, 8, 300)
print(a[2], struct.unpack_from("2i", a))
attempt(a.__getitem__, 99)
attempt(a.__setitem__, 99, 0)
attempt(a.__setitem__, slice(1), [])
attempt(a.extend, array("b"))
attempt(a.frombytes, b"a")
attempt(array("i").pop)
attempt(array, "x")
attempt(array, "i", "text")

arrays: list[Any] = [array(code, [0]) * 16 for code in "dfBhq"]
refusals = 0
for step in range(500):
    for a in arrays:
        try:
            a[step % 16] = a[-(step % 5)] + step
        except OverflowError:
            refusals += 1
print(arrays, refusals)
