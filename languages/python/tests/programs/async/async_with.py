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


class Lock:
    def __init__(self, name):
        self.name = name

    async def __aenter__(self):
        await Pause()
        return self.name

    async def __aexit__(self, kind, error, traceback):
        await Pause()
        print("exit", self.name, repr(error))
        return kind is KeyError


async def main():
    async with Lock("a") as a, Lock("b") as b:
        raise KeyError(a + b)
    for i in range(3):
        async with Lock(i):
            if i:
                return "returned"
            continue


async def wrong():
    async with 5:
        pass


print(drive(main()))
misuse(drive, wrong())
