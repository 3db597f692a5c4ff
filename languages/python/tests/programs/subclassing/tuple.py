class Point(tuple):
    __slots__ = ()

    def __new__(cls, x, y):
        return super().__new__(cls, (x, y))

    x = property(lambda self: self[0])

    def __repr__(self):
        return "Point(%r, %r)" % self


p = Point(1, 2)
print(
    p,
    p.x,
    p == (1, 2),
    {(1, 2): "found"}[p],
    p + p,
    p[:],
    tuple(p),
    sorted([p, (0, 5)]),
)
try:
    p.z = 1
except Exception as error:
    print(type(error).__name__)
