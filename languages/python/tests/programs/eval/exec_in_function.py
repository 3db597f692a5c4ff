def cannot_rebind():
    x = 1
    exec("x = 2; fresh = 3")
    return x, "fresh" in locals()


def can_mutate():
    items = []
    exec("items.append(len(items))\n" * 3)
    return items


def with_snapshot(x):
    names = locals()
    exec("y = x * 2", globals(), names)
    return names


def sets_global():
    exec("global made; made = 'global'")


class Body:
    exec("attribute = 'class'")


sets_global()
print(cannot_rebind(), can_mutate(), with_snapshot(4), made, Body.attribute)
