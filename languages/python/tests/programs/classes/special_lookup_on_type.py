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


class Thing:
    pass


t = Thing()
t.__len__ = t.__call__ = t.__iter__ = t.__neg__ = lambda: 1
for action in (len, iter, lambda x: x(), lambda x: -x, lambda x: x[0], next, abs):
    attempt(action, t)
Thing.__len__ = lambda self: 2
Thing.__neg__ = staticmethod(lambda: "static")
Thing.__call__ = classmethod(lambda cls: cls.__name__)
Thing.__getitem__ = property(lambda self: str.upper)
print(len(t), t.__len__(), -t, t(), t["key"])
del Thing.__len__
misuse(len, t)
Thing.__iter__ = None
misuse(iter, t)
