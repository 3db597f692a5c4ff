def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def note(value):
    print("evaluate", value)
    return value


def early(x: note("x"), y: Later) -> note("return"):
    pass


print("defined")
attempt(lambda: early.__annotations__)


class Later:
    alias = int
    next: Later

    def method(self, value: alias):
        pass


print(early.__annotations__)
print(early.__annotations__ is early.__annotations__)
Later.alias = str
print(Later.__annotations__, Later.method.__annotations__)


def enclosing():
    def inner(x: kind):
        pass
    kind = bytes
    return inner


print(enclosing().__annotate__(1), enclosing.__annotate__)
