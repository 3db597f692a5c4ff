class One:
    def value(self):
        return 1


class Ten:
    def value(self):
        return 10


class Child(One):
    def value(self):
        return super().value() * 2


class Between(One):
    def value(self):
        return super().value() + 1000


class Diamond(Child, Between):
    pass


def run(items):
    total = 0
    for i, item in enumerate(items):
        total += item.value()
        if i == 1600:
            Child.__bases__ = (Ten,)
    return total


print(run([Child()] * 1200 + [Diamond(), Child()] * 100 + [Child()] * 400))
