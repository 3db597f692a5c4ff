def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


def describe(self):
    return f"{type(self).__name__} {self.size}"


body = {"size": 1, "describe": describe}
Made = type("Made", (), body)
body["size"] = 2
print(Made().describe(), Made, Made.__bases__, Made.__doc__)


class Reordered(type):
    def mro(cls):
        return [cls, Made, object]


class Adopted(metaclass=Reordered):
    size = 3


print(Adopted().describe(), Adopted.__bases__, issubclass(Adopted, Made))
misuse(type, "Two", ())
misuse(type, 1, (), {})
misuse(type, "List", [], {})
