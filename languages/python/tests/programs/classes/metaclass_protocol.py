class Meta(type):
    @classmethod
    def __prepare__(mcs, name, bases, **options):
        print("prepare", name, options)
        return {"given": 1}

    def __new__(mcs, name, bases, namespace, **options):
        print("new", name, [key for key in namespace if not key.startswith("__")])
        return super().__new__(mcs, name, bases, namespace)

    def __init__(cls, name, bases, namespace, **options):
        print("init", name, len(bases), options)

    def __call__(cls, *args):
        print("call", cls.__name__, args)
        return super().__call__(*args)


class Base(metaclass=Meta, flag=True):
    z = given + 1

    def __init__(self, value):
        self.value = value


class Child(*[Base], **{"other": 2}):
    def __init__(self, value):
        super().__init__(value * self.z)


print(Child(4).value, type(Child), type(Meta))
