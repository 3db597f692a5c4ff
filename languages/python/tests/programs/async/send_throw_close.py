def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Pause:
    def __await__(self):
        return (yield "pause")


async def inner():
    try:
        while True:
            try:
                print("received", await Pause())
            except KeyError as error:
                print("caught", error)
    finally:
        print("inner finally")


async def outer():
    try:
        await inner()
    except ValueError:
        return "recovered"
    finally:
        print("outer finally")


c = outer()
attempt(c.send, "too early")
print(c.send(None), c.send(1), c.throw(KeyError(2)))
attempt(c.throw, ValueError)
c = outer()
c.send(None)
print(c.cr_running, c.cr_suspended, c.cr_await.__name__)
print(c.close(), c.close(), outer().close())
