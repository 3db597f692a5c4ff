def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def three(a, b, c):
    pass


def optional(a, b=1, *, key=0):
    pass


class Thing:
    def method():
        pass


attempt(three)
attempt(three, 1)
attempt(three, 1, 2)
attempt(three, 1, 2, 3, 4)
attempt(optional, 1, 2, 3)
attempt(lambda: optional(1, 2, 3, key=4))
attempt(lambda: 0, 1)
attempt(Thing().method)
attempt(Thing, 1)
attempt(5)
attempt(None)
