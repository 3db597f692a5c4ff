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


class Returns:
    def __init__(self, value):
        self.value = value

    def __await__(self):
        return self.value


async def wait(target):
    return await target


async def leaks():
    raise StopIteration


attempt(drive, wait(5))
attempt(drive, wait(n for n in ()))
misuse(drive, wait(Returns([1])))
attempt(drive, wait(Returns(iter([1, 2]))))
attempt(drive, wait(Returns(wait(Pause()).__await__())))
attempt(drive, leaks())
shared = wait(Pause())
attempt(iter, shared)
shared.send(None)
misuse(drive, wait(shared))
shared.close()
