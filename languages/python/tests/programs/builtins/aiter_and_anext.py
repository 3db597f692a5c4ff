def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


class Ticks:
    left = 2

    def __aiter__(self):
        return self

    async def __anext__(self):
        if not self.left:
            raise StopAsyncIteration
        self.left -= 1
        return self.left


async def main():
    ticks = aiter(Ticks())
    print(
        await anext(ticks), await anext(ticks, "unused"), await anext(ticks, "default")
    )
    try:
        await anext(ticks)
    except StopAsyncIteration:
        return "finished"


attempt(lambda: main().send(None))
misuse(lambda: aiter([]))
misuse(lambda: anext(iter([])))
