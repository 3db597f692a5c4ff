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


class Quacks(type):
    def __instancecheck__(cls, instance):
        return getattr(instance, "quack", 0)

    def __subclasscheck__(cls, other):
        return hasattr(other, "quack")


class Duck(metaclass=Quacks):
    pass


class Robot:
    quack = "yes"


class Pretender:
    __class__ = property(lambda self: int)


print(isinstance(Robot(), Duck), isinstance(1, Duck), isinstance(Duck(), Duck))
print(issubclass(Robot, Duck), issubclass(Duck, Duck))
print(isinstance(Pretender(), int), type(Pretender()).__name__)
print(isinstance(1, (str, (bytes, int))), isinstance(None, int | None), isinstance(1, ()))
print(isinstance(type, object), isinstance(object, type), issubclass(bool, int))
attempt(isinstance, 1, "int")
attempt(issubclass, 1, int)
misuse(isinstance, [], list[int])
