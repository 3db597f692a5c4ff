class Plugin:
    registry = []

    def __init_subclass__(cls, /, key=None, **rest):
        super().__init_subclass__(**rest)
        cls.registry.append((cls.__name__, key))


class Audited:
    def __init_subclass__(cls, level=0, **rest):
        print("audit", cls.__name__, level)
        super().__init_subclass__(**rest)


class A(Plugin, key="a"):
    pass


class B(A, Audited, level=2):
    pass


type("C", (B,), {}, key="c")
print(Plugin.registry, type(vars(Plugin)["__init_subclass__"]))
try:
    class Bad(Plugin, unknown=1):
        pass
except TypeError as error:
    print(error)
