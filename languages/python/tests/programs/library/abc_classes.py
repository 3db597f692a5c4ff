from abc import ABC, ABCMeta, abstractmethod, get_cache_token, update_abstractmethods


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Shape(ABC):
    @abstractmethod
    def area(self):
        return 0

    @property
    @abstractmethod
    def name(self): ...

    @classmethod
    @abstractmethod
    def make(cls): ...


class Partial(Shape):
    name = "partial"

    def area(self):
        return super().area() + 1


print(sorted(Shape.__abstractmethods__), Partial.__abstractmethods__)
attempt(Shape)
attempt(Partial)
Partial.make = classmethod(lambda cls: cls())
print(update_abstractmethods(Partial).make().area())


class Outsider:
    pass


class Child(Outsider):
    pass


token = get_cache_token()
print(isinstance(Child(), Shape), Partial.register(Outsider) is Outsider)
print(isinstance(Child(), Shape), issubclass(Outsider, Partial), token == get_cache_token())


class Quacks(metaclass=ABCMeta):
    @classmethod
    def __subclasshook__(cls, other):
        return hasattr(other, "quack") or NotImplemented


print(isinstance(type("Duck", (), {"quack": 1})(), Quacks), isinstance(1, Quacks))
attempt(lambda: Shape.register(1))
attempt(lambda: issubclass(1, Shape))
attempt(lambda: Partial.register(Shape))
