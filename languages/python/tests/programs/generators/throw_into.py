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


def guarded():
    while True:
        try:
            yield "waiting"
        except KeyError as error:
            yield f"handled {error!r}"
        except IndexError:
            return "stopped"


fresh = guarded()
attempt(fresh.throw, KeyError("before the start"))
attempt(fresh.throw, OSError("after the end"))
g = guarded()
print(next(g), g.throw(KeyError), next(g), g.throw(KeyError(1)), next(g))
misuse(g.throw, "not an exception")
attempt(g.throw, IndexError)
g = guarded()
next(g)
attempt(g.throw, ValueError("unhandled"))
print(list(g))
