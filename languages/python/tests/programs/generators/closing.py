def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def worker(mode):
    try:
        yield 1
    except GeneratorExit:
        print("closing", mode)
        if mode == "yield":
            yield 2
        elif mode == "return":
            return "value"
        elif mode == "fail":
            raise KeyError(mode)
        else:
            raise
    finally:
        print("finally")


print(worker("unstarted").close())
for mode in ("raise", "return", "fail", "yield"):
    g = worker(mode)
    next(g)
    attempt(g.close)
    attempt(g.close)
