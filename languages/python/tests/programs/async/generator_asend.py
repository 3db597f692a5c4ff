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


async def echo():
    received = yield "ready"
    while received:
        await Pause()
        received = yield received * 2


async def leaks():
    yield 1
    raise StopAsyncIteration


g = echo()
print(type(g).__name__, aiter(g) is g)
print(drive(anext(g)), drive(g.asend(2)), drive(g.asend("ab")))
misuse(drive, g.asend(0))
misuse(drive, anext(g))
misuse(drive, echo().asend("too early"))
misuse(iter, g)
g = leaks()
step = anext(g)
print(drive(step))
misuse(drive, step)
misuse(drive, anext(g))
