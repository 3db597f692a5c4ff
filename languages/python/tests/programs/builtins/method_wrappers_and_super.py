def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


class Base:
    def describe(self):
        return "base"


class Child(Base):
    def describe(self):
        return "child"

    def store(self, value):
        self.stored = value

    value = property(lambda self: self.stored * 2, store, doc="Twice what was stored.")
    kind = classmethod(lambda cls: cls.__name__)
    add = staticmethod(lambda a, b: a + b)


child = Child()
child.value = 4
print(child.value, Child.value.__doc__, Child.value.fdel, Child.value.fget(child))
print(
    child.kind(),
    Child.kind(),
    child.add(1, 2),
    staticmethod(len)("ab"),
    classmethod(len).__func__,
)
print(super(Child, child).describe(), super(Child, Child).describe(child))
misuse(lambda: delattr(child, "value"))
misuse(lambda: super(Child, 1))
misuse(lambda: super(Child, child).value)
misuse(lambda: classmethod(len)())
