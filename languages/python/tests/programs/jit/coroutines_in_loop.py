class Pause:
    def __await__(self):
        return (yield "pause")


async def fetch(i):
    if i > 1100 and i % 9 == 0:
        return await Pause()
    return i


async def stream(n):
    for i in range(n):
        yield await fetch(i)


async def main():
    total = 0
    async for value in stream(1500):
        total += value
    return total


coroutine, pauses = main(), 0
try:
    coroutine.send(None)
    while True:
        pauses += 1
        coroutine.send(0.5)
except StopIteration as stop:
    print(stop.value, pauses)
