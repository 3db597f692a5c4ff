def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Base:
    inherited = 1

    def method(self):
        pass


class Child(Base):
    __slots__ = ("slot",)


class Custom:
    def __dir__(self):
        return ("z", "a", "z")


def public(thing):
    return [name for name in dir(thing) if not name.startswith("_")]


child = Child()
child.own = 2
vars(child)["added"] = 3
print(public(child), public(Child), public(Base))
print(vars(child), dir(Custom()), "__init__" in dir(child))
print([name for name in dir() if not name.startswith("_")])
attempt(vars, 1)
