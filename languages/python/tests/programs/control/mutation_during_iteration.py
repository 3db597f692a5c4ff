def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


items = [1, 2, 3, 4, 5]
for item in items:
    items.remove(item)
print(items)
for item in items:
    if item < 20:
        items.append(item * 3)
print(items)


def grow(container, add):
    for item in container:
        add(container, item + 10)


attempt(grow, {1: 1}, dict.setdefault)
attempt(grow, {1}, set.add)
table = {"a": 1, "b": 2}
for key, value in table.items():
    table["b"] += value
print(table)
