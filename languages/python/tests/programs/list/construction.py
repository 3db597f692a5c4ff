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


class Countdown:
    def __getitem__(self, index):
        return (3, 2, 1)[index]


original = [1, [2]]
copy = list(original)
copy[1].append(3)
copy.append(4)
print(original, copy, original.copy() == original, original.copy() is original)
print(
    list(),
    list("ab"),
    list({1: 2}),
    list(range(3)),
    list(Countdown()),
    [*"ab", 0, *(1, 2)],
)
copy.__init__("xy")
print(copy)
attempt(lambda: list(5))
attempt(lambda: list(1, 2))
misuse(lambda: list(iterable=[]))
