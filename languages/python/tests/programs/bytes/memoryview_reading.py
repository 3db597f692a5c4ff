def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


view = memoryview(b"abcdef")
print(len(view), view[0], view[-1], list(view), view.tobytes(), view.obj, 98 in view)
for part in (view, view[1:4], view[::-2], view[1:][::2][1:], view[4:2]):
    print(part.tolist(), bytes(part), part.nbytes, part.shape, part.strides)
print(
    view.format,
    view.itemsize,
    view.ndim,
    view.readonly,
    view.contiguous,
    view[::2].contiguous,
)
print(
    view == b"abcdef",
    view[:1] == bytearray(b"a"),
    view != view[1:],
    hash(view) == hash(b"abcdef"),
)
attempt(lambda: memoryview("text"))
attempt(lambda: view[6])
misuse(lambda: view["a"])
misuse(lambda: view < view)
misuse(lambda: view + view)
misuse(lambda: hash(memoryview(bytearray())))
