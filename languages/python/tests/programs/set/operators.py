def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for left in ({1, 2, 3}, frozenset({1, 2, 3})):
    for right in ({3, 4}, frozenset(), left):
        results = (left | right, left & right, left - right, left ^ right)
        print([(type(result).__name__, sorted(result)) for result in results])
attempt(lambda: {1} | [2])
attempt(lambda: {1} + {2})
attempt(lambda: {1} - 1)


def checksum(count):
    total = 0
    for i in range(count):
        a, b = {i % 5, i % 7, 9}, {i % 3, i % 11}
        total = (total * 31 + (sum(a | b))) % 1000000007
        total = (total * 31 + (sum(a & b))) % 1000000007
        total = (total * 31 + (sum(a - b))) % 1000000007
        total = (total * 31 + (sum(a ^ b))) % 1000000007
    return total


print(checksum(400))
