class Plain:
    pass


class Doubling:
    def __get__(self, instance, owner):
        return 2


class Holder:
    size = property(lambda self: 1)
    make = staticmethod(lambda: 1)
    part = Plain()


def read(holder):
    for _ in range(500):
        seen = holder.size, holder.make(), holder.part == 2
    return seen


holder = Holder()
print(read(holder))
Holder.size.__init__(lambda self: 2)
print(read(holder))
vars(Holder)["make"].__init__(lambda: 2)
print(read(holder))
vars(Holder)["part"].__class__ = Doubling
print(read(holder))
