def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


table = {"a": 1, "b": 2, "c": 3}
items = iter(table.items())
first = next(items)
table["b"] = 20
print(
    first,
    items.__length_hint__(),
    next(items),
    first,
    iter(items) is items,
    list(items),
)
table["d"] = 4
print(next(items, "still exhausted"))
fresh = iter(table)
table["e"] = 5
attempt(lambda: next(fresh))
first, *rest = table
print(
    first,
    rest,
    max(table, key=table.get),
    sorted(table.items(), key=lambda item: -item[1]),
)
