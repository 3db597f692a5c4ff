import math
import traceback


class Engine:
    def __init__(self):
        self.power = 1


class Car:
    def __init__(self):
        self.colour = "red"
        self.engine = Engine()
        self._secret = 1

    def paint(self):
        return colour

    def peek(self):
        return self.secret


def misspelt(length):
    return lenght


for action in [
    lambda: prnt,
    lambda: misspelt(1),
    lambda: sys,
    lambda: nothing_like_it,
    Car().paint,
    Car().peek,
    lambda: Car().color,
    lambda: Car().secret,
    lambda: Car().power,
    lambda: math.sqr,
    lambda: [].push,
    lambda: ().append,
]:
    try:
        action()
    except Exception as error:
        print(traceback.format_exception(error)[-1], end="")


class Unprintable(Exception):
    def __str__(self):
        raise TypeError


for error in [
    Unprintable(),
    SyntaxError("plain"),
    SyntaxError("ranged", ("file.py", 3, 7, "  x = a b c\n", 3, 10)),
    SyntaxError("unplaced", ("file.py", None, None, None)),
    IndentationError("point", ("file.py", 1, 2, "abc", 1, 2)),
]:
    print("".join(traceback.format_exception_only(error)), end="")
