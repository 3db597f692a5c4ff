class Box:
    pass


box, table = Box(), {}
for box.item in "ab":
    print(box.item)
for key, table[key] in [("x", 1), ("y", 2)]:
    pass
print(table)
for i in range(3):
    i *= 10
print(i)
for i in ():
    pass
print(i)
for x in *"ab", 3:
    print(x)
items = [1, 2]
for items in items:
    print(items)
