class Field:
    def __set_name__(self, owner, name):
        print("named", owner.__name__, name)
        if name == "bad":
            raise ValueError("reserved")
        self.name = name


class Base:
    def __init_subclass__(cls):
        print("subclass", cls.__name__)


class Model(Base):
    second = Field()
    first = alias = Field()
    nested = [Field()]


Model.late = Field()
print(Model.first.name, vars(Model.late), vars(Model.nested[0]))
try:
    class Broken(Base):
        bad = Field()
except ValueError as error:
    print(error, error.__notes__)
