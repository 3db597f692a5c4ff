import sys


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


class Manager:
    def __init__(self, fail=""):
        self.fail = fail

    def __enter__(self):
        if self.fail == "enter":
            raise OSError("enter")
        self.__exit__ = None

    def __exit__(self, kind, error, traceback):
        print("exit", kind, sys.exception() is error)
        if self.fail == "exit":
            raise OSError("exit")


class NoExit:
    def __enter__(self):
        print("never")


def use(manager):
    with Manager(), manager:
        raise KeyError("body")


def bad_target():
    with Manager() as (a, b):
        print("never")


attempt(use, Manager("enter"))
attempt(use, 5)
misuse(use, NoExit())
attempt(bad_target)
try:
    use(Manager("exit"))
except OSError as error:
    print(error, repr(error.__context__))
