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


class A: pass


class B: pass


class C: pass


class D: pass


class Left(A, B, C): pass


class Middle(D, B): pass


class Right(D, A): pass


class All(Left, Middle, Right): pass


print([c.__name__ for c in All.__mro__], All.mro() == list(All.__mro__))
print(All.__bases__, All.__base__, object.__bases__, D.__subclasses__())
C.who, D.who = "C", "D"
print(All.who, Left.who)
attempt(type, "Bad", (A, Left), {})
for bases in ((A, A), (int, str), (bool,), (type(None),)):
    misuse(type, "Bad", bases, {})
