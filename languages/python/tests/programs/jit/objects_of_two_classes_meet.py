def pick(i):
    if i % 4 == 0:
        return [i, 1]
    if i % 4 == 1:
        return range(i % 5)
    return (i, 2, 3) if i % 4 == 2 else {i: 1}


def wrapped(i, items):
    return enumerate(items) if i % 3 else zip(items, items)


def walk(rounds):
    total = 0
    for i in range(rounds):
        for item in pick(i):
            total += item if item % 2 else 1
        for first, second in wrapped(i, pick(i)):
            total += first if second % 2 else 2
    return total


print(walk(3000))
