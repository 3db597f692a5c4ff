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


class Base:
    label = "base"

    @classmethod
    def make(cls):
        return cls.__name__

    @property
    def size(self):
        return 1

    def __getitem__(self, key):
        return key


class Child(Base):
    label = "child"

    @classmethod
    def make(cls):
        return "child of " + super().make()

    @property
    def size(self):
        return super().size + 1

    def labels(self):
        keep = lambda: self
        return [super().label for _ in range(2)], keep().label

    @staticmethod
    def no_arguments():
        return super()


child = Child()
proxy = super(Child, child)
print(Child.make(), child.size, child.labels(), proxy.__getitem__(3))
print(proxy.__thisclass__, proxy.__self__ is child, type(super(Child, Child).size))
attempt(lambda: proxy.missing)
misuse(lambda: proxy[3])
misuse(setattr, proxy, "label", 1)
misuse(super, Child, Base())
misuse(Child.no_arguments)
