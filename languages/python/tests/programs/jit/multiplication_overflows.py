def squares(start):
    total = 0
    for n in range(start - 900, start + 100):
        total += n * n - n * -n
    return total


def generator(seed):
    for _ in range(1500):
        seed = (seed * 6364136223846793005 + 1442695040888963407) & (2**64 - 1)
    return seed


def fibonacci():
    a, b = 0, 1
    for i in range(1500):
        a, b = (0, 1) if i < 1200 and i % 20 == 0 else (b, a + b)
    return a


print(squares(46341), squares(11863283), squares(3037000500))
print(generator(1), fibonacci())
