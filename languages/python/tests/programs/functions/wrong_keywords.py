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


def draw(x, y, /, size=1, *, colour, width):
    return size


attempt(lambda: draw(1, 2))
attempt(lambda: draw(1, 2, colour=0))
attempt(lambda: draw(1, 2, 3, size=4))
attempt(lambda: draw(x=1, y=2))
attempt(lambda: draw(1, 2, unrelated=0))
attempt(lambda: draw(1, 2, color=0))
misuse(lambda: draw(1, 2, colour=0, **{"colour": 1}))
misuse(lambda: draw(**{1: 2}))
misuse(lambda: draw(**[1]))
misuse(lambda: draw(*5))
