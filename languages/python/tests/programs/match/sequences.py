def shape(value):
    match value:
        case []:
            return "empty"
        case [x]:
            return "one", x
        case (0, *_, last):
            return "from zero", last
        case [[a, *b], *c]:
            return "nested", a, b, c
        case first, *middle, _:
            return "many", first, middle
        case _:
            return "not a sequence"


class Row(list):
    pass


for value in ((), [1], range(9), ([1, 2], 3), (1, 2, 3), Row("ab"), memoryview(b"ab")):
    print(shape(value))
for value in ("ab", b"ab", bytearray(2), {1}, {0: 1}, iter([1]), None):
    print(shape(value))
