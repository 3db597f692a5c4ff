class Up:
    def step(self):
        self.n += 1


class Down:
    def step(self):
        self.n -= 3


def run():
    item = Up()
    item.n = ups = 0
    for i in range(1800):
        item.step()
        ups += isinstance(item, Up)
        if i > 1200 and i % 50 == 0:
            item.__class__ = Down if type(item) is Up else Up
    return item.n, ups, type(item).__name__


print(run())
