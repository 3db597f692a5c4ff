def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


class Old:
    def who(self):
        return "old"


class New:
    def who(self):
        return "new"

    def __neg__(self):
        return "negated"


class Middle(Old):
    def who(self):
        return "middle of " + super().who()


class Leaf(Middle):
    pass


leaf = Leaf()
print(leaf.who())
Middle.__bases__ = (New,)
print(leaf.who(), -leaf, isinstance(leaf, Old), [c.__name__ for c in Leaf.__mro__])
print(Old.__subclasses__(), New.__subclasses__())
for bases in ((), (Leaf,), [Old], (1,)):
    misuse(setattr, Middle, "__bases__", bases)
