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


for arguments in (
    (0,),
    (4,),
    (-3,),
    (2, 5),
    (5, 2),
    (0, 10, 3),
    (5, -5, -4),
    (1, 2, 1),
    (True,),
):
    span = range(*arguments)
    print(span, list(span), len(span), bool(span), span.start, span.stop, span.step)
attempt(lambda: range(1.5))
attempt(lambda: range("3"))
attempt(lambda: range(0, 5, 0))
attempt(lambda: range())
misuse(lambda: range(1, 2, 3, 4))
misuse(lambda: range(stop=3))
misuse(lambda: range(None, 3))
misuse(lambda: range(2) + range(2))
misuse(lambda: range(2) * 2)
try:
    span.start = 1
except Exception as error:
    print(type(error).__name__)
