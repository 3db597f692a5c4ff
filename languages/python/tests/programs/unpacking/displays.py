def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


items = [1, 2]
print([*items, 0, *"ab", *range(2)], (*items,), (*(), *[]))
print(sorted({*items, 2, *(3, 1)}))
print({"a": 0, **{"b": 1, "a": 2}, "b": 3, **{}})
print([*items, items.append(3), *items])


def returned():
    return *items, 4


def yielded():
    yield 0, *items


print(returned(), next(yielded()))
print({(1, 2, 3): "found"}[*items])
attempt(lambda: [*None])
misuse(lambda: {**items})
