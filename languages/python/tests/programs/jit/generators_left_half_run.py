def count(start):
    total = 0
    while True:
        total += start
        start += (yield total) or 1


def run():
    parked, total = [], 0
    for i in range(1300):
        g = count(i)
        for value in g:
            total += value
            if value > 2 * i:
                break
        if i % 400 == 99:
            parked.append(g)
    return total, parked


total, parked = run()
print(total, [next(g) for g in parked], [g.send(0.5) for g in parked], [next(g) for g in parked])
