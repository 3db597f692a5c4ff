def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for n in (1, 0, True, 10**30):
    attempt(lambda: n / 0)
    attempt(lambda: n // 0)
    attempt(lambda: n % 0)
    attempt(lambda: divmod(n, False))
    attempt(lambda: n / -0.0)
attempt(lambda: 0**-1)


def checksum(count):
    total = 0
    for i in range(count):
        try:
            total += 1000 // (i % 97) + 1000 % (i - 450)
        except ZeroDivisionError:
            total *= 2
    return total


print(checksum(500))
