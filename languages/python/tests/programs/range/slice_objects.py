def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


class Show:
    def __getitem__(self, key):
        return key


show = Show()
print(
    show[:], show[1:], show[:2], show[::3], show["a" : [1] : 2.5], show[1:2, ..., ::-1]
)
part = slice(1, 5)
print(part.start, part.stop, part.step, slice(3), "abcdefg"[part])
print(
    part == slice(1, 5, None),
    part == slice(1, 5, 1),
    part < slice(2, 3),
    {part: 1}[slice(1, 5)],
)
misuse(lambda: slice())
misuse(lambda: slice(1, 2, 3, 4))
misuse(lambda: hash(slice([])))
misuse(lambda: iter(part))
try:
    part.start = 0
except Exception as error:
    print(type(error).__name__)
