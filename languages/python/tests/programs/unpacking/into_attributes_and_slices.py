class Point:
    pass


point, table, items = Point(), {}, [0, 1, 2, 3]
point.x, table["y"], *point.rest = range(5)
print(vars(point), table)
items[:2], items[-1] = "abc", "end"
print(items)
first, *items[1:] = 7, 8, 9
print(first, items)
key, table[key] = "new", "value"
print(table)
try:
    point.x, items[10], point.z = "pqr"
except IndexError as error:
    print(error, vars(point))
