def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


class Closed:
    def toggle(self):
        self.__class__ = Open
        return "opening"


class Open:
    width = property(lambda self: "property")

    def toggle(self):
        self.__class__ = Closed
        return "closing"

    def __len__(self):
        return 1


class Slotted:
    __slots__ = ("a",)


door = Closed()
door.width = 80
for _ in range(3):
    print(door.toggle(), type(door).__name__, door.width)
    misuse(len, door)
for target in (Slotted, int, 5):
    misuse(setattr, door, "__class__", target)
misuse(setattr, [], "__class__", Open)
misuse(delattr, door, "__class__")
