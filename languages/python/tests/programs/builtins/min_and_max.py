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


print(
    min(3, 1, 2), max([3, 1, 2]), min("hello"), max({1: 9, 2: 0}), min([], default=None)
)
print(min(1, 1.0), min(1.0, 1), max(True, 1), max(1, True), max(2**53 + 1, 2.0**53))
print(
    max(["aa", "b", "cc"], key=len),
    min(-2, 2, key=abs),
    max([1], key=None),
    max([], key=len, default=5),
)
attempt(lambda: min([]))
attempt(lambda: max(5))
attempt(lambda: max(1, "a"))
attempt(lambda: min(1, None))
misuse(lambda: max())
misuse(lambda: max(1, 2, default=0))
misuse(lambda: min([1], reverse=True))


def checksum(count):
    total = 0
    for i in range(count):
        total = (total * 31 + (max(i, 250))) % 1000000007
        total = (total * 31 + (min(i, 400, 700 - i))) % 1000000007
        total = (total * 31 + (isinstance(max(i, 300.0), float))) % 1000000007
    return total


print(checksum(500))
