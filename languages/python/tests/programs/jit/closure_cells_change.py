def run():
    factor = 1

    def scale(n):
        return n * factor

    def change(value):
        nonlocal factor
        factor = value
    total, readers = 0, []
    for i in range(1800):
        total += scale(i) + factor
        if i == 1200:
            change(3)
        elif i == 1500:
            factor = 0.5
        if i % 600 == 0:
            readers.append(lambda: i)
    return total, [read() for read in readers]


def adder(n):
    return lambda x: x + n


print(run())
print(sum(f(1) for f in [adder(1)] * 1200 + [adder(n) for n in range(300)]))
