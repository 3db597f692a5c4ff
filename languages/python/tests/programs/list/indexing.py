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


items = [10, 20, 30]
items[-1] += 1
items[True] = "x"
del items[-3]
print(items, items[0], items[-2])
attempt(lambda: items[2])
attempt(lambda: items[-3])
attempt(lambda: items["0"])
attempt(lambda: items[0, 1])
misuse(lambda: items[2**64])
try:
    items[2] = 1
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    del items[5]
except Exception as error:
    print(f"{type(error).__name__}: {error}")


def checksum(count):
    total = 0
    squares = [n * n for n in range(250)]
    for i in range(count):
        try:
            total = (total * 31 + (squares[i - 300])) % 1000000007
        except IndexError:
            total += 1
    return total


print(checksum(600))
