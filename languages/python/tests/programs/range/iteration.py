def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


numbers = iter(range(5))
print(next(numbers), numbers.__length_hint__(), list(numbers), next(numbers, None))
print(
    list(reversed(range(0, 10, 3))),
    list(reversed(range(0))),
    list(reversed(range(5, 0, -2))),
)
limit = 3
for n in range(limit):
    limit += 1
    n *= 10
print(n, limit)
attempt(lambda: next(range(3)))


def checksum(count):
    total = 0
    for i in range(count):
        for n in range(i % 9 - 4, i % 5, i % 7 - 3 or 1):
            total = (total * 31 + (n)) % 1000000007
    return total


print(checksum(400))
