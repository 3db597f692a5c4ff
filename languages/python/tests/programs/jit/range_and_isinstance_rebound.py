def inner(n):
    total = 0
    for i in range(n):
        total += i if isinstance(i, int) else 1000
    return total


def run():
    global range, isinstance
    results, i = [], 0
    while i < 1500:
        if i == 1200:
            range = lambda n: [n, "x"]
        if i == 1400:
            isinstance = lambda value, kind: False
        results.append(inner(3))
        i += 1
    return results[1199:1201], results[1399:1401], sum(results)


print(run())
