class Item:
    pass


def run(item):
    total = 0
    for i in range(2000):
        item.n = 1
        total += item.n + getattr(item, "extra", 0)
        if i == 1100:
            Item.__getattr__ = lambda self, name: 10
        elif i == 1300:
            Item.__setattr__ = lambda self, name, value: object.__setattr__(self, name, value * 100)
        elif i == 1500:
            Item.__getattribute__ = lambda self, name: 1000
        elif i == 1800:
            del Item.__getattribute__, Item.__setattr__, Item.__getattr__
    return total


print(run(Item()))
