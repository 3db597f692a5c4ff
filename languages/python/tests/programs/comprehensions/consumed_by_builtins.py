def note(value):
    print("evaluate", value)
    return value


def summary(values):
    return any(note(v) for v in values), all(note(v) for v in values), tuple(v for v in values)


print(summary([0, 1, 2]))
print(summary([]))
any = lambda values: type(values).__name__
all = list
tuple = sum
print(summary([3, 4]))
del any, all, tuple
print(summary([5]))


def tree(n):
    return [tree(i) for i in range(n)]


print(tree(3), max((len(w), w) for w in ("a", "ccc", "bb")))
