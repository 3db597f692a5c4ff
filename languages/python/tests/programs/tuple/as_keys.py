def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


print(
    hash((1, 2)) == hash((1.0, 2)),
    hash(()) == hash(tuple([])),
    {(1, (2, 3)): "x"}[1, (2, 3)],
)
print(len({(1, 2), (2, 1), (True, 2.0)}))
attempt(lambda: hash((1, [2])))
attempt(lambda: {(1, []): 0})
attempt(lambda: {(1, 2): 0}[2, 1])


def checksum(count):
    total = 0
    grid = {}
    for i in range(count):
        key = (i % 7, i % 11 - 5)
        grid[key] = grid.get(key, 0) + i
        total = (total * 31 + (grid[key] + len(grid))) % 1000000007
    return total


print(checksum(900))
