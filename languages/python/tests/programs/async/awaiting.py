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


async def double(n):
    await Pause()
    return n * 2


async def main():
    print("started")
    a = await double(1) + await double(2)
    b = -await double(a) ** 2
    return a, b, f"{await double(5)}", await double(await double(1))


coroutine = main()
print(type(coroutine).__name__, coroutine.__name__)
print(drive(coroutine))
attempt(coroutine.send, None)
