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


x = 2


def local(y):
    return eval("x * y"), eval("[y * i for i in range(3)]")


def enclosing():
    hidden = 1
    return (lambda: eval("hidden"))()


print(eval("x + 1"), eval("  \t1, 2\n"), eval(b"'bytes'"), local(5))
print(eval("x + y", {"x": 1, "y": 1}, {"y": 10}), eval("x", locals={"x": 7}))
print(eval("(z := 4) * 2"), z, eval("eval('x')"))
attempt(enclosing)
attempt(eval, "x", {})
for source in ("x = 1", "", "1\n2", "1\0", 5):
    misuse(eval, source, {})
misuse(eval, "1", [])
