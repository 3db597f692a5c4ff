def resized():
    items, total = list(range(1500)), 0
    for item in items:
        total += item
        if item == 1200:
            del items[1300:]
            items += [0.5, True]
    return total


def grown():
    table = dict.fromkeys(range(1500), 1)
    try:
        for key in table:
            table[key if key < 1300 else -key] = 2
    except RuntimeError as error:
        return key, str(error)


def indexed(items):
    total = 0
    try:
        for i in range(999, -1100, -1):
            total += items[i]
    except IndexError as error:
        return i, total, str(error)


print(resized(), grown(), indexed(list(range(1000))), sep="\n")
