def classify(values):
    below = not_below = equal = truthy = 0
    for x in values:
        if x < 1.0:
            below += 1
        if not x >= 1.0:
            not_below += 1
        equal += x == x
        truthy += 1 if x else 0
    return below, not_below, equal, truthy, x * 0.0, x + 0.0, -x


for odd in (float("nan"), float("inf"), -0.0, 1):
    print(classify([0.5, 1.5] * 600 + [odd] * 20))


def exact():
    return sum(n == float(n) for n in range(2**53 - 1200, 2**53 + 100))


print(exact())
