import sys


def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Pause:
    def __await__(self):
        return (yield "pause")


def drive(awaitable):
    try:
        while True:
            print("suspended:", awaitable.send(None))
    except StopIteration as stop:
        return stop.value


class Service:
    async def call(self, n):
        await Pause()
        return 10 // n


class Retrying(Service):
    async def call(self, n):
        try:
            return await super().call(n)
        except ZeroDivisionError:
            await Pause()
            print("still handling", repr(sys.exception()))
            raise
        finally:
            print("finally", await super().call(10))


print(drive(Retrying().call(2)))
attempt(drive, Retrying().call(0))
c = Retrying().call(0)
c.send(None)
c.send(None)
print("outside", sys.exception())
print(c.throw(KeyError("cancelled")))
attempt(drive, c)
