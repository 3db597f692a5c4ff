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


class Shown:
    def __init__(self, text):
        self.text = text

    def __repr__(self):
        return self.text


shown = Shown("é\n😀")
print(repr(shown), ascii(shown), format(shown), [shown], {shown: (shown,)})
print(
    repr(1.0),
    repr("1"),
    repr(None),
    repr(ValueError("a", 1)),
    repr(Shown),
    format(1.5, ""),
)
attempt(lambda: repr(Shown(5)))
attempt(lambda: format(shown, "5"))
misuse(lambda: ascii([Shown(None)]))
misuse(lambda: repr())
misuse(lambda: format(1, None))
