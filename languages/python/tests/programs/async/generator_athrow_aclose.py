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


class Pause:
    def __await__(self):
        return (yield "pause")


def drive(awaitable):
    try:
        while True:
            print("suspended:", awaitable.send(None))
    except StopIteration as stop:
        return stop.value


async def worker(stubborn=False):
    try:
        try:
            yield "first"
        except KeyError:
            await Pause()
            yield "handled"
    finally:
        await Pause()
        print("cleaned")
        if stubborn:
            yield "refuses"


g = worker()
print(drive(anext(g)), drive(g.athrow(KeyError())), drive(g.aclose()), drive(g.aclose()))
g = worker()
drive(anext(g))
attempt(drive, g.athrow(OSError("unhandled")))
g = worker(True)
drive(anext(g))
misuse(drive, g.aclose())
try:
    drive(anext(g))
except GeneratorExit:
    print("the pending exit goes on")
print(drive(worker().aclose()))
