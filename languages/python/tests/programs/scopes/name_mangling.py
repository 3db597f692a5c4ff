def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


_Safe__outside = "mangled global"


class Safe:
    __code = 1
    __dunder__ = 2

    def __init__(self):
        self.__secret = 3

    def __hidden(self, __arg=4):
        return __arg, __outside

    def show(self):
        return self.__hidden(), (lambda: self.__secret)(), dict(__key=1)

    class __Inner:
        __deep = 5


class __Under:
    __x = 1


class ___:
    __x = 1


safe = Safe()
print(vars(safe), safe.show(), safe._Safe__hidden(_Safe__arg=0))
print(Safe._Safe__code, Safe.__dunder__, Safe._Safe__Inner.__name__, Safe._Safe__Inner._Inner__deep)
print(__Under._Under__x, ___.__x)
attempt(lambda: safe.__secret)
