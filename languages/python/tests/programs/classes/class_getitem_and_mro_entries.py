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


class Box:
    def __class_getitem__(cls, item):
        return Alias(cls, item)


class Alias:
    def __init__(self, origin, item):
        self.origin, self.item = origin, item

    def __repr__(self):
        return f"{self.origin.__name__} of {self.item}"

    def __mro_entries__(self, bases):
        print("entries", bases)
        return (self.origin,) if self.item else ()


class Crate(Box[1]):
    pass


class Bare(Box[0]):
    pass


class Ints(list[int]):
    pass


print(Crate.__bases__, Crate.__orig_bases__, Crate["a", 2], Bare.__bases__, Ints.__bases__)
attempt(lambda: Bare[0])
misuse(type, "Direct", (Box[1],), {})
