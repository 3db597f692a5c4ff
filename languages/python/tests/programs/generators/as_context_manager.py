def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


class Managed:
    def __init__(self, generator):
        self.generator = generator

    def __enter__(self):
        return next(self.generator)

    def __exit__(self, kind, error, traceback):
        try:
            self.generator.throw(error) if kind else next(self.generator)
        except StopIteration:
            return True


def resource(name):
    print("open", name)
    try:
        yield name
    except KeyError:
        print("ignored")
    finally:
        print("close", name)


def reader():
    with Managed(resource("held")) as name:
        yield name


for step in (list, lambda g: g.throw(KeyError), lambda g: g.close()):
    g = reader()
    print(next(g))
    misuse(step, g)
