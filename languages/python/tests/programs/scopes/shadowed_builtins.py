import sys


def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def size():
    return len("abc")


print(size())
len = lambda value: "global"
print(size())
del len
print(size())
builtins = sys.modules["builtins"]
builtins.invented = "from builtins"
print(invented)
invented = "from the module"
print(invented)
del invented, builtins.invented
attempt(lambda: invented)
try:
    del print
except NameError as error:
    print(error)
