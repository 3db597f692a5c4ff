def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


items = list(range(6))
bounds = (None, -(2**70), -7, -2, 0, 3, 6, 2**70)
for step in (None, 2, -1, -4):
    for start in bounds:
        print(step, start, [items[start:stop:step] for stop in bounds])
attempt(lambda: items[::0])
attempt(lambda: items["a":])


def checksum(count):
    total = 0
    for i in range(count):
        total = (total * 31 + (sum(items[i % 15 - 7 : i % 11 - 3]))) % 1000000007
        total = (total * 31 + (len(items[:: i % 7 - 3 or 1]))) % 1000000007
    return total


print(checksum(600))
