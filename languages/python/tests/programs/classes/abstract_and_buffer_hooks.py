def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


class Shape:
    def area(self):
        return 0


Shape.__abstractmethods__ = frozenset({"area", "name"})
attempt(Shape)
Shape.__abstractmethods__ = frozenset()
print(Shape().area())


class Packet:
    def __buffer__(self, flags):
        return memoryview(b"data")


print(bytes(Packet()), b"-".join([Packet(), Packet()]))
with memoryview(Packet()) as view:
    print(view[0], len(view))
misuse(memoryview, Shape())
