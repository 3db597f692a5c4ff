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


def outer():
    """First line.

    Second line,
      indented.
    """

    class Local:
        def method(self):
            f"not a docstring"
    global exported

    def exported():
        pass
    return Local.method


method = outer()
print(repr(outer.__doc__), method.__doc__)
print(method.__name__, method.__qualname__, method.__module__, exported.__qualname__)
outer.calls = 1
outer.__dict__.update(extra=2)
del outer.calls
print(vars(outer), outer.extra, outer.__globals__ is globals())
attempt(lambda: outer.calls)
outer.__qualname__ = "renamed"
attempt(outer, 1)
misuse(setattr, outer, "__name__", 1)
