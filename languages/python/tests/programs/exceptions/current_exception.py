import sys


def current(place):
    print(place, repr(sys.exception()), sys.exc_info()[0])


def returns_from_handler():
    try:
        raise OSError("callee")
    except OSError:
        return current("callee")


current("start")
try:
    raise KeyError("outer")
except KeyError:
    returns_from_handler()
    current("handler")
    for _ in range(1):
        try:
            try:
                raise ValueError("inner")
            finally:
                current("finally")
        except ValueError:
            continue
    current("restored")
finally:
    current("end")
