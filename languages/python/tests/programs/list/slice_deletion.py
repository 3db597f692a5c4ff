bounds = [
    (1, 3, None),
    (None, None, 2),
    (None, None, -3),
    (5, 1, -2),
    (4, 2, None),
    (-99, 99, 1),
]
bounds += [(1, None, 2**70), (-2, None, None), (2, 4, -1)]
for start, stop, step in bounds:
    items = list(range(8))
    del items[start:stop:step]
    print(start, stop, step, items)


def checksum(count):
    total = 0
    items = []
    for i in range(count):
        items[i % 5 : i % 7] = [i, i + 1, i + 2]
        del items[i % 3 :: 9]
        total = (total * 31 + (sum(items))) % 1000000007
    return total


print(checksum(500))
