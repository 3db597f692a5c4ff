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


class Names:
    def __getitem__(self, name):
        if len(name) > 1:
            raise KeyError(name)
        return name.upper()

    def __setitem__(self, name, value):
        print("store", name, value)

    def __delitem__(self, name):
        print("delete", name)


print(eval("a + b + str(long)", {"long": 1}, Names()))
exec("x = y * 2\nx += z\ndel x", {}, Names())
attempt(eval, "len('a')", {"__builtins__": {}})
attempt(eval, "(lambda: len('a'))()", {"__builtins__": {"len": str.upper}})
misuse(exec, "class A: pass", {"__builtins__": {}})
misuse(eval, "a", Names())
