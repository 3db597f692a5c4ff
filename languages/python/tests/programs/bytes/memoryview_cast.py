def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


data = bytearray(b"\x01\x00\x00\x00\xff\xff\xff\xff")
view = memoryview(data)
for code in "bBchHiIqQ":
    cast = view.cast(code)
    print(cast.format, cast.itemsize, len(cast), cast.tolist())
view.cast("d")[0] = 1.5
print(data.hex(), view.cast("f").tolist())
misuse(lambda: view[:3].cast("i"))
misuse(lambda: view.cast("i").cast("h"))
misuse(lambda: view[::2].cast("b"))
misuse(lambda: view.cast("Z"))
