class Pause:
    def __await__(self):
        return (yield "pause")


def drive(awaitable):
    try:
        while True:
            print("suspended:", awaitable.send(None))
    except StopIteration as stop:
        return stop.value


async def count(n):
    for i in range(n):
        yield i


async def square(n):
    await Pause()
    return n * n


async def main():
    i = "kept"
    print([i async for i in count(5) if i % 2], i)
    print({i: await square(i) for i in range(2)})
    print(sorted({i + j async for i in count(2) for j in (10, 20)}))
    print([[j async for j in count(i)] for i in range(3)])
    lazy = (await square(i) for i in (3, 4))
    print(type(lazy).__name__, [i async for i in lazy])
    return [i async for i in doubled(count(3))]


def doubled(source):
    return (i * 2 async for i in source)


print(drive(main()))
