class Loud:
    def __init__(self, value):
        self.value = value

    def __eq__(self, other):
        print("compare", self.value, other)
        return self.value == other


class Colour:
    RED = 1

    class Dark:
        BLUE = 2


def name(value):
    match value:
        case None:
            return "none"
        case Colour.RED:
            return "red"
        case Colour.Dark.BLUE | 3:
            return "blue"
        case {Colour.RED: shade}:
            return shade


print(name(1), name(2), name({1: "pink"}), name(Loud(3)), name(Loud(None)))
Colour.RED = 2
print(name(1), name(2))
