def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def during(change):
    items = {1, 2, 3}
    for item in items:
        change(items, item)
    return sorted(items)


attempt(lambda: during(lambda items, item: items.add(item + 10)))
attempt(lambda: during(set.remove))
attempt(lambda: during(lambda items, item: items.clear()))
attempt(lambda: during(set.add))
attempt(lambda: during(lambda items, item: items.discard(99)))
items = {1}
finished = iter(items)
print(list(finished))
items.add(2)
print(list(finished))
