def numbers():
    yield 1
    yield 2
    yield None


def relay():
    yield from numbers()


def negated(source):
    for n in source:
        yield -n


def total():
    return [n for n in (m * 2 for m in negated(relay()))]


total()
