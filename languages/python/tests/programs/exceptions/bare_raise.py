def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def again():
    raise


def in_callee():
    try:
        raise KeyError("callee")
    except KeyError:
        again()


def after_inner():
    try:
        raise KeyError("outer")
    except KeyError as error:
        try:
            raise ValueError("inner")
        except ValueError:
            error = None
        raise


def in_finally():
    try:
        raise OSError("pending")
    finally:
        raise


for action in (in_callee, after_inner, in_finally, again):
    attempt(action)
