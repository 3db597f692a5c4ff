import sys


def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


def caught(action):
    try:
        action()
    except BaseException as error:
        return error


print(caught(lambda: undefined).name)
error = caught(lambda: [1].missing)
print(error.name, error.obj)
print(caught(lambda: {}[1, 2]).args, caught(lambda: next(iter(()))).value)
print(caught(lambda: sys.exit("why")).code, SystemExit().code, SystemExit(1, 2).code)
error = OSError(2, "No such thing", "name")
print(type(error).__name__, error.errno, error.strerror, error.filename, error)
error = ImportError("message", name="n", path="p")
print(error.msg, error.name, error.path, StopIteration(1, 2).value)
misuse(lambda: ValueError(key=1))
