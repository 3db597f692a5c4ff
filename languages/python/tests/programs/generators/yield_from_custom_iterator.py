def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Bare:
    def __iter__(self):
        return self

    def __next__(self):
        return "next"


class Full(Bare):
    def send(self, value):
        if value == "stop":
            raise StopIteration("finished")
        return "sent", value

    def throw(self, error):
        return "thrown", error

    def close(self):
        print("closed")


def delegate(target):
    yield (yield from target)


g = delegate(Full())
print(next(g), g.send(None), g.send(1), g.throw(KeyError(2)), g.send("stop"))
g = delegate(Full())
next(g)
g.close()
g = delegate(Bare())
next(g)
attempt(g.throw, KeyError("no throw method"))
