import sys


def keeper():
    yield repr(sys.exception())
    try:
        raise KeyError("inside")
    except KeyError:
        yield repr(sys.exception())
        yield repr(sys.exception())
    yield repr(sys.exception())
    raise OSError("end")


g = keeper()
try:
    raise ValueError("outside")
except ValueError:
    print(next(g), next(g), repr(sys.exception()))
print(sys.exception(), next(g), next(g))
try:
    try:
        raise IndexError("second")
    except IndexError:
        next(g)
except OSError as error:
    print(repr(error.__context__))
