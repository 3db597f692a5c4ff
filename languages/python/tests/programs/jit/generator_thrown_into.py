def inner():
    total = 0
    try:
        while True:
            try:
                total += yield total
            except KeyError:
                total = -total
    except IndexError:
        return total


def outer(results):
    while True:
        results.append((yield from inner()))


results = []
g = outer(results)
next(g)
for i in range(1800):
    if i > 1200 and i % 70 == 0:
        last = g.throw(KeyError if i % 3 else IndexError)
    else:
        last = g.send(i if i < 1700 else i / 2)
print(last, results, g.close())
