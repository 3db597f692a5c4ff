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


class Ticks:
    def __init__(self, n):
        self.n = n

    def __aiter__(self):
        return self

    async def __anext__(self):
        await Pause()
        if not self.n:
            raise StopAsyncIteration
        self.n -= 1
        return self.n, "tick"


async def find(source, wanted):
    async for n, word in source:
        if n == wanted:
            break
        print(word, n)
    else:
        return "not found"
    return await anext(aiter(source)), await anext(source, "default")


print(drive(find(Ticks(3), 1)))
print(drive(find(Ticks(1), 9)))
attempt(drive, find([1], 1))
