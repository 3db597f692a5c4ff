def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def inner():
    try:
        yield "inner"
    except KeyError:
        yield "inner caught"
    except IndexError:
        return "inner returned"
    finally:
        print("inner finally")


def outer():
    try:
        yield (yield from inner())
    except ValueError:
        yield "outer caught"
    finally:
        print("outer finally")


for error in (KeyError, IndexError, ValueError, OSError):
    g = outer()
    next(g)
    attempt(g.throw, error("thrown"))
    g.close()
