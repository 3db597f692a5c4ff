class Memo:
    def __init__(self, function):
        self.function, self.seen = function, {}

    def __call__(self, *args):
        if args not in self.seen:
            self.seen[args] = self.function(*args)
        return self.seen[args]

    def __get__(self, instance, owner):
        return self if instance is None else lambda *args: self(instance, *args)


@Memo
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


class Shape:
    @Memo
    def area(self, side):
        print("computing")
        return side * side


shape = Shape()
print(fib(100), len(fib.seen))
print(shape.area(3), shape.area(3), len(Shape.area.seen))
