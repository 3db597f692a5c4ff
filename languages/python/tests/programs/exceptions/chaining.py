def show(action):
    try:
        try:
            1 / 0
        except ZeroDivisionError as first:
            action(first)
    except Exception as e:
        print(repr(e), repr(e.__cause__), repr(e.__context__), e.__suppress_context__)


def implicit(first):
    raise KeyError(1)


def explicit(first):
    raise KeyError(2) from first


def suppressed(first):
    raise KeyError(3) from None


def from_class(first):
    raise KeyError from OSError


def same(first):
    raise first


def by_hand(first):
    error = KeyError(4)
    error.__cause__ = ValueError()
    raise error


for action in (implicit, explicit, suppressed, from_class, same, by_hand):
    show(action)
