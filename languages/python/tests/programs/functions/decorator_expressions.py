table = {"call": lambda f: f()}


@table["call"]
def answer():
    return 42


@lambda f: f.__name__.upper()
def shout():
    pass


@(keep := [].append)
def swallowed():
    pass


@str if answer else repr
@len
@list
@table["call"]
def counted():
    yield from "abc"


print(answer, shout, swallowed, repr(counted), keep.__self__[0].__name__)
try:
    @answer
    def lost():
        pass
except TypeError as error:
    print(error, "lost" in globals())
