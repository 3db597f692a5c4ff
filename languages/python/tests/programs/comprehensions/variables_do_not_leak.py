def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


x = "global"
print([x for x in range(2)], x)


def local(x):
    return [x for x in x], x


def reads_global():
    return [x for x in range(2)], x


def captured():
    x = "cell"
    read = lambda: x
    return [(x, read()) for x in range(2)], x


def unbound():
    [y for y in range(2)]
    return y


def after_error(x):
    try:
        [1 // x for x in (1, 0)]
    except ZeroDivisionError:
        return x


print(local("ab"), reads_global(), captured(), after_error("kept"))
attempt(unbound)
