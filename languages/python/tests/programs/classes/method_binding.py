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


class Tool:
    def plain(self, x=0):
        return type(self).__name__, x

    @classmethod
    def of_class(cls, x=0):
        return cls.__name__, x

    @staticmethod
    def static(x=0):
        return x
    builtin = len


class Hammer(Tool):
    pass


h = Hammer()
print(h.plain(1), Tool.plain("text"), h.of_class(2), Tool.of_class(), h.static(3), h.builtin("ab"))
bound = h.plain
print(bound.__self__ is h, bound.__func__ is Tool.plain, bound.__name__)
print(bound == h.plain, bound == Hammer().plain, hash(bound) == hash(h.plain))
h.plain = lambda x: ("own", x)
print(h.plain(4), bound(x=5), Tool.plain.__get__(1.5)(6), type(bound)(Tool.plain, [])())
print(vars(Tool)["static"](7), vars(Tool)["of_class"].__func__(int))
attempt(Tool.plain)
misuse(setattr, bound, "tag", 1)
