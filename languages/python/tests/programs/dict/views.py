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


table = {"a": 1, "b": [2]}
keys, values, items = table.keys(), table.values(), table.items()
table["c"] = 3
del table["a"]
print(keys, values, items, len(keys), len(values), len(items), bool({}.keys()))
print(
    "b" in keys, [2] in values, ("b", [2]) in items, ["c", 3] in items, ("c",) in items
)
print(list(reversed(keys)), list(reversed(values)), list(reversed(items)))
print(type(keys).__name__, keys.mapping["c"], values == table.values())
attempt(lambda: keys[0])
attempt(lambda: next(values))
misuse(lambda: hash(keys))
misuse(lambda: type(keys)())
table.clear()
print(keys, items)
