def add(x):
    return x + (x := 10) + x


def augmented(x):
    x += (x := 10)
    return x


def displays(x):
    return (x, x := 2, x), [x, x := 3], {x: (x := 4)}


def callee(f):
    return f(f := -5)


def index(items):
    return items[len(items := [0])]


def compare(x):
    return x < (x := 5) < (x := 6)


def through_cell(x):
    def change():
        nonlocal x
        x = 100
        return 1
    return x + change() + x


def failed(x):
    try:
        x = [x + 1, 1 // 0]
    except ZeroDivisionError:
        return x


print(add(1), augmented(1), displays(1), callee(abs), index([7, 8]))
print(compare(1), through_cell(1), failed(1))
