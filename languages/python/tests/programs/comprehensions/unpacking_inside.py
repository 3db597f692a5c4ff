def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


def note(value):
    print("evaluate", value)
    return value


rows = [[1, 2], (), "ab", range(2)]
print([*row for row in rows])
print([*row for row in rows if len(row) == 2 for _ in range(2)])
print(sorted({*row for row in ([1, 2], [2, 3])}))
print({**part for part in ({"a": 1, "b": 2}, {"a": 3})})
lazy = (*note(row) for row in rows)
print(next(lazy), next(lazy), next(lazy))
print(list(lazy))
print(sum(*range(n) for n in range(5)))
misuse(lambda: [*n for n in range(2)])
misuse(lambda: {**n for n in [[(1, 2)]]})
