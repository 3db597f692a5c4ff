def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


x = "global"


def augmented():
    x += "!"


def branch(flag):
    if flag:
        x = 1
    return x


def dead_code():
    return x
    x = 1


def annotated():
    x: int
    return x


def loop(items):
    for x in items:
        pass
    return x


def free():
    read = lambda: x
    read()
    x = 1


for function in (augmented, dead_code, annotated, free):
    attempt(function)
for items in ([7], []):
    attempt(branch, items)
    attempt(loop, items)
