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


def during(view, change):
    table = {"a": 1, "b": 2, "c": 3}
    for _ in view(table):
        change(table)
    return table


for view in (iter, dict.keys, dict.values, dict.items, list):
    attempt(lambda: during(view, lambda table: table.update(z=0)))
    attempt(lambda: during(view, lambda table: table.pop("c", None)))
    attempt(lambda: during(view, dict.clear))
    attempt(lambda: during(view, lambda table: table.update(b=9)))
misuse(lambda: during(reversed, lambda table: table.pop("a")))


def checksum(count):
    total = 0
    for i in range(count):
        table = {1: i, 2: i}
        try:
            for key in table:
                table[key if i % 100 < 99 else -key] = 0
        except RuntimeError:
            total += i
    return total


print(checksum(500))
