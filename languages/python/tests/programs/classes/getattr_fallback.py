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


class Proxy:
    present = 1

    def __getattr__(self, name):
        if name.startswith("no"):
            raise AttributeError(f"refused {name}")
        if name == "boom":
            raise KeyError(name)
        return "made " + name

    @property
    def faulty(self):
        return [].missing


p = Proxy()
p.own = 2
print(p.present, p.own, p.other, p.faulty, p.__len__)
print(hasattr(p, "nothing"), getattr(p, "nothing", 0))
attempt(lambda: p.nothing)
attempt(hasattr, p, "boom")
attempt(len, p)
misuse(p.__getattribute__, "other")
