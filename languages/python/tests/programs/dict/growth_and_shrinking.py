table = {}
for i in range(1000):
    table[i * 1024 if i % 2 else str(i)] = i
for key in list(table):
    if table[key] % 97:
        del table[key]
print(table)
for i in range(500):
    table[-i] = i
    table.pop(3 - i, None)
print(table)
total = 0
for position, value in enumerate(table.values()):
    total += position * value
print(len(table), total)
