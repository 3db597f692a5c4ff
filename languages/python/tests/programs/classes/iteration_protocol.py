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


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if not self.n:
            raise StopIteration
        self.n -= 1
        return self.n

    def __length_hint__(self):
        return 100


class Squares:
    def __getitem__(self, i):
        if i > 3:
            raise IndexError
        return i * i

    def __len__(self):
        return 3


class Bad:
    def __iter__(self):
        return [1]

    def __reversed__(self):
        return "anything"


c = Countdown(3)
print(next(c), list(c), next(c, "done"))
print(list(Squares()), list(reversed(Squares())), reversed(Bad()))
print(list(iter(Countdown(5).__next__, 1)))
misuse(list, Bad())
attempt(reversed, c)
