def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


class NonData:
    def __get__(self, instance, owner=None):
        return "non-data", instance is None, owner.__name__


class Data(NonData):
    def __set__(self, instance, value):
        print("set", value)


class OnlySet:
    def __set__(self, instance, value):
        instance.__dict__["c"] = value * 2


class OnlyDelete(NonData):
    def __delete__(self, instance):
        print("delete")


class Host:
    a, b, c, d = NonData(), Data(), OnlySet(), OnlyDelete()


host = Host()
print(host.a, Host.a, type(host.c).__name__)
host.__dict__.update(a=1, b=2, c=3, d=4, e=NonData())
host.b = host.c = 5
del host.d
print(host.a, host.b, host.c, host.d, type(host.e).__name__)
misuse(delattr, host, "b")
misuse(setattr, host, "d", 1)
Host.b = "replaced"
print(host.b)
