def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Base:
    def __add__(self, other):
        print("Base.add")
        return NotImplemented

    def __radd__(self, other):
        print("Base.radd")
        return NotImplemented


class Inherits(Base):
    pass


class Overrides(Base):
    def __radd__(self, other):
        print("Overrides.radd")
        return NotImplemented


class Number(int):
    def __rsub__(self, other):
        return "subclass first"


for left, right in ((Base, Base), (Base, Inherits), (Base, Overrides), (Overrides, Base), (int, Base)):
    attempt(lambda: left() + right())
print(5 - Number(1), 5.0 - Number(1), Number(5) - Number(1))
