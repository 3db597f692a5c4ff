def note(value):
    print("evaluate", value)
    return value


def size(value):
    match note(value):
        case [x, y] if note(x > y):
            return "falling"
        case [x, *_] if (double := x * 2) > 5:
            return double
        case ([1, _] | [_, 1]) as whole:
            return "has one", whole, x, y
        case other if note(False):
            return "never"
    return "fell through", other


for value in ([2, 1], [3, 4], [1, 2], "text"):
    print(size(value))
match 1, 2:
    case (1 | 2 as low, _):
        print(low, "_" in globals())
