def closer():
    yield 0
    yield 1
    for refused in (outer.close, lambda: outer.throw(KeyError), lambda: next(middle)):
        try:
            refused()
        except ValueError as error:
            yield str(error), outer.gi_running
    yield 4


def relay(inner):
    try:
        yield from inner
    except ValueError:
        yield "caught"


middle = relay(closer())
outer = relay(middle)
print(list(outer))


def shared():
    yield 1
    yield 2
    yield next(user), user.gi_running
    yield 4


leaf = shared()
user = relay(leaf)
print(next(user), next(user), next(leaf), list(user), list(leaf))


def inner():
    try:
        yield
    except KeyError as error:
        print(repr(error.__context__))
        yield


def handling():
    try:
        raise OSError
    except OSError:
        yield from inner()


thrown = handling()
next(thrown)
thrown.throw(KeyError())


def endless():
    yield 1
    yield from endless()


try:
    sum(endless())
except RecursionError:
    print("too deep")
