def source(n):
    for i in range(n):
        print("produce", i)
        yield i
    print("exhausted")


a, b = source(2)
long = source(5)
a = b = "untouched"
try:
    a, b = long
except ValueError:
    print(a, b, list(long))
try:
    a, (b, c) = 1, source(1)
except ValueError:
    print(a, b)


class Backwards(tuple):
    def __iter__(self):
        return reversed(self[:])


a, b = Backwards((1, 2))
print(a, b, [*Backwards((1, 2))])
