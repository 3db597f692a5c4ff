def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


class Original:
    def owner(self):
        return __class__.__name__

    @staticmethod
    def nested():
        return (lambda: __class__)().__qualname__

    def too_early():
        return __class__
    misuse(too_early)


class Child(Original):
    pass


class Borrower:
    owner = Original.owner


saved, Original = Original, None
print(Child().owner(), Borrower().owner(), saved.nested())
attempt(lambda: __class__)
