def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


def note(value):
    print("evaluate", value)
    return value


type Number = note(int | float)
type Pair[T] = tuple[T, T]
type Tree = list[Tree] | Leaf
print(Number, Number.__name__, type(Number).__name__)
print(Number.__value__, Number.__value__)
print(Pair.__type_params__, Pair.__value__, Pair[int], Pair[int].__args__)
attempt(lambda: Tree.__value__)
Leaf = str
print(Tree.__value__, Number | None)
misuse(Number)
misuse(lambda: Number[int])


class Holder:
    base = bytes
    type Inner = list[base]


type = "still a name"
print(Holder.Inner.__value__, type)
