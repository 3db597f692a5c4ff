def selfish(action):
    print(g.gi_running, g.gi_suspended)
    try:
        action()
    except ValueError as error:
        print(error)
    yield "survived"


for action in (lambda: next(g), lambda: g.close(), lambda: g.throw(KeyError), lambda: list(g)):
    g = selfish(action)
    print(g.gi_running, g.gi_suspended)
    print(next(g), g.gi_running, g.gi_suspended)


def outer(target):
    yield from target


g = iter([1, 2])
h = outer(g)
print(h.gi_yieldfrom, next(h), h.gi_yieldfrom is g, list(h), h.gi_yieldfrom)
