def make_class(n):
    class Shape:
        __slots__ = ("size",) if n % 2 else ("pad", "size", "__dict__")

        def area(self):
            return self.size * n
    return Shape


classes = [make_class(n) for n in range(1, 25)]


def run():
    total = unset = 0
    for i in range(2000):
        shape = classes[0 if i < 1100 else i % 24]()
        if i < 1800 or i % 5:
            shape.size = i
        try:
            total += shape.area()
        except AttributeError:
            unset += 1
    return total, unset


print(run())
