class Cell:
    n = 0


def run(pairs):
    total = 0
    for a, b, left, right in pairs:
        a.n = left[0] = 1
        b.n = right[-1] = 2
        total += a.n * 10 + left[0]
    return total


one, items = Cell(), [0]
print(run([(Cell(), Cell(), [0], [0])] * 1200 + [(one, one, items, items)] * 100))


def through_dict(cell):
    view, total = vars(cell), 0
    for i in range(1500):
        view["n" if i > 1200 else "m"] = i
        total += cell.n
    return total


print(through_dict(one))
