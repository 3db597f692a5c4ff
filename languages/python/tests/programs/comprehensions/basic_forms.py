rows = [[1, 2, 3], [], [4, 5]]
print([x for row in rows for x in row])
print([[x * 2 for x in row] for row in rows if row])
print([x for x in range(30) if x % 2 if x % 3 == 0])
print([x if x % 2 else -x for x in range(4)])
print(sorted({x % 3 for x in range(10)}))
print({x % 2: x for x in range(5)})
print([(a, b) for a, *b in filter(None, rows)])
print([y for x in range(3) for y in [x * x]])
print([x for x in rows for x in x])
print([x for x in ()], {x for x in ()}, {x: x for x in ()})
table = {}
print([0 for table["last"] in "abc"], table)
pairs = {"a": 1, "b": 2}
print({value: key for key, value in pairs.items()})
