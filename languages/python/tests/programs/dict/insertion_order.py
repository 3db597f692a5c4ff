table = dict.fromkeys("cab", 0)
table["c"] = 1
print(table)
del table["c"]
table["c"] = 2
print(table, list(reversed(table)), next(iter(table)))
table.clear()
table["z"] = 0
print(table)


def checksum(count):
    total = 0
    cache = {}
    for i in range(count):
        key = i * i % 61
        cache[key] = cache.pop(key, 0) + 1
        if len(cache) > 12:
            del cache[next(iter(cache))]
        total = (total * 31 + (next(iter(cache)) + cache[key])) % 1000000007
    return total


print(checksum(1000))
