class Money:
    def __init__(self, n):
        self.n = n

    def __add__(self, other):
        return Money(self.n + other) if other < 1700 else NotImplemented


class Big(int):
    def __radd__(self, other):
        return Money(other.n - 1)


def run():
    total, truthy = Money(0), 0
    for i in range(2000):
        total += i if i < 1700 else Big(i)
        truthy += 1 if total else 0
        if i == 1200:
            Money.__iadd__ = lambda self, other: self
        elif i == 1400:
            Money.__len__ = lambda self: 0
        elif i == 1600:
            del Money.__iadd__
    return total.n, truthy


print(run())
