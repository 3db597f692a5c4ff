class Base:
    def value(self):
        return 1


class Child(Base):
    pass


def run(item):
    total = 0
    for i in range(2000):
        total += item.value()
        if i == 1100:
            Base.value = lambda self: 10
        elif i == 1300:
            Child.value = staticmethod(lambda: 100)
        elif i == 1500:
            item.value = lambda: 1000
        elif i == 1700:
            del item.value
        elif i == 1900:
            del Child.value
    return total


print(run(Child()))
