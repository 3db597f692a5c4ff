print(0.1 + 0.2 + 0.3, 0.1 + (0.2 + 0.3), 1e16 + 1 + 1, 1e16 + (1 + 1), 0.1 * 10 - 1)


def accumulate(count):
    value = 0
    for i in range(count):
        value += i if i < 500 else 0.1 * i
    return value


def logistic(count):
    x = 0.3
    for _ in range(count):
        x = 3.9 * x - 3.9 * x * x
    return x


print(accumulate(500), accumulate(1000))
print(logistic(1000))
