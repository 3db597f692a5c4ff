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


items = set()
print(items.add(1), items.add(1.0), items)
print(items.discard(5), items.remove(True), items)
items.add("only")
print(items.pop(), items)
attempt(lambda: items.pop())
attempt(lambda: items.remove("z"))
attempt(lambda: items.add([]))
attempt(lambda: items.append(1))
misuse(lambda: items.discard([]))
misuse(lambda: [] in items)


def checksum(count):
    total = 0
    seen = set()
    for i in range(count):
        key = i * i % 101
        if key in seen:
            seen.remove(key)
        else:
            seen.add(key)
        total = (total * 31 + (len(seen))) % 1000000007
    return total


print(checksum(1000))
