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


class Single:
    instance = None

    def __new__(cls, value):
        if cls.instance is None:
            cls.instance = super().__new__(cls)
        return cls.instance

    def __init__(self, value):
        print("init", value)


class Foreign:
    def __new__(cls):
        return [cls.__name__]

    def __init__(self):
        print("never")


class Returns:
    def __init__(self):
        return 1


class Metres(float):
    def __new__(cls, feet):
        return super().__new__(cls, feet / 4)


print(Single(1) is Single(2), Foreign(), Metres(10))
print(type(object.__new__(Returns)).__name__, type(vars(Single)["__new__"]))
attempt(Returns)
misuse(object.__new__, Single, 1)
misuse(object.__new__, Metres)
