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


class Rank:
    def __init__(self, value):
        self.value = value

    def __lt__(self, other):
        return self.value < other.value


print([rank.value for rank in sorted(map(Rank, (3, 1, 2)))], sorted([None]))
items = [3, 0, 2]
attempt(lambda: [1, "a"].sort())
attempt(lambda: [None, None].sort())
attempt(lambda: [{}, {}].sort())
attempt(lambda: items.sort(key=lambda n: 1 / n))
print(items)
misuse(lambda: items.sort(len))
misuse(lambda: items.sort(key=5))
misuse(lambda: items.sort(cmp=None))
misuse(lambda: items.sort(key=lambda n: items.append(n) or n))
print(sorted(items))
