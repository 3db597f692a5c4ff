class Doubling(list):
    def __getitem__(self, index):
        return super().__getitem__(index) * 2

    def append(self, item):
        super().append(-item)


class Backwards(list):
    def __iter__(self):
        return reversed(self)


items = Doubling([1, 2])
items.append(3)
items.extend([4])
print(
    items,
    items[0],
    items[:1],
    list(items),
    2 in items,
    list.__getitem__(items, 0),
    items.pop(),
)
back = Backwards("abc")
a, b, c = back
print(
    a,
    b,
    c,
    list(back),
    tuple(back),
    [*back],
    [x for x in back],
    "".join(back),
    back,
    (lambda *args: args)(*back),
)


def checksum(count):
    total = 0
    plain = [1, 2, -3]
    for i in range(count):
        total = (total * 31 + ((items if i > 400 else plain)[i % 3])) % 1000000007
    return total


print(checksum(600))
