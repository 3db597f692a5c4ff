class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


class Marked(Point):
    label = "mark"


def where(value):
    match value:
        case Point(0, 0):
            return "origin"
        case Point(0, y=y) | Point(y, 0):
            return "axis", y
        case Point(label=label):
            return label
        case Point(Point(a, b)):
            return "nested", a, b
        case Point():
            return "elsewhere"
        case object():
            return "no point"


for value in (Point(0, 0), Marked(0, 2), Point(3, 0), Marked(1, 1), Point(Point(1, 2), 3), Point(1, 1), (0, 0)):
    print(where(value))
