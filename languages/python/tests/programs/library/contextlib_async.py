from contextlib import AsyncExitStack, aclosing, asynccontextmanager, nullcontext


@asynccontextmanager
async def tag(name):
    print("enter", name)
    try:
        yield name
    except KeyError:
        print("swallowed")
    finally:
        print("leave", name)


async def numbers():
    try:
        yield 1
        yield 2
    finally:
        print("closed")


@tag("decorator")
async def say(text):
    print(text)


async def main():
    async with aclosing(numbers()) as source, nullcontext(5) as five:
        print(await anext(source), five)
    async with AsyncExitStack() as stack:
        print(await stack.enter_async_context(tag("a")))
        stack.push_async_callback(say, "goodbye")
        stack.callback(print, "plain")
        raise KeyError
    async with tag("b"):
        raise ValueError("through")


try:
    main().send(None)
except ValueError as error:
    print(error)
