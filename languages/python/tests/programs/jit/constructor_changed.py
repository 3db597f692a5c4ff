class Box:
    def __init__(self, n):
        self.n = n


class Other:
    def __init__(self, n):
        self.padding, self.n = 0, -n


def run():
    global Box
    total = 0
    for i in range(2000):
        total += Box(i).n
        if i == 1200:
            Box.__init__ = lambda self, n: setattr(self, "n", 1)
        elif i == 1500:
            Box.__new__ = lambda cls, n: Other(n * 2)
        elif i == 1800:
            Box = Other
    return total


print(run())
