def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


class Settings:
    def keys(self):
        print("keys")
        return iter(["b", "a"])

    def __getitem__(self, key):
        return key * 2


class Indexed:
    def __getitem__(self, index):
        return [10, 20][index]


def show(*args, **kwargs):
    return args, kwargs


print({**Settings(), "a": 0})
print(show(*Indexed(), **Settings()))
a, b = Indexed()
print(a, b)
misuse(lambda: show(**Indexed()))
misuse(lambda: show(**Settings(), **Settings()))
