def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


sets = [set(), {1}, {1, 2}, frozenset({1, 2}), {2, 3}]
for a in sets:
    print([f"{a < b:d}{a <= b:d}{a == b:d}{a >= b:d}{a > b:d}" for b in sets])
print({1} == [1], {1} != (1,), {1} == {1.0}, {1}.__le__([1]))
attempt(lambda: {1} <= [1])


def checksum(count):
    total = 0
    for i in range(count):
        total = (total * 31 + ({i % 2, i % 3} <= {0, i % 5})) % 1000000007
        total = (total * 31 + ({i % 4} == {i % 6})) % 1000000007
    return total


print(checksum(400))
