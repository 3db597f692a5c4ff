def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def failing():
    yield "kept"
    raise ValueError("stop")


items = alias = [1]
items.extend(items)
items += "ab"
items += (n for n in (7, 8))
print(alias, items is alias)
items = items + [0]
print(alias, items)
attempt(lambda: items.extend(failing()))
attempt(lambda: items + (1,))
attempt(lambda: items + "a")
attempt(lambda: items.extend(5))
attempt(lambda: items - [1])
try:
    items += None
except Exception as error:
    print(f"{type(error).__name__}: {error}")
print(items)
