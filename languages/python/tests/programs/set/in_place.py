items = alias = {1, 2, 3}
items |= {4}
items &= frozenset({2, 3, 4, 5})
items -= {2}
items ^= {4, 6}
print(sorted(alias))
items.update([1], (2, 9))
items.intersection_update(range(7), range(2, 10))
print(sorted(alias))
items.difference_update([2], [8])
items.symmetric_difference_update([3, 7, 7])
print(sorted(alias))
copy = items.copy()
items ^= items
print(alias, sorted(copy))
copy.difference_update(copy)
print(copy)
try:
    items |= [1]
except Exception as error:
    print(f"{type(error).__name__}: {error}")
