def rotate(a, b, c):
    a, b, c = b, c, a
    print(a, b, c)
    a, b = b, a + b
    print(a, b)
    a, a, a = 1, 2, 3
    print(a)
    a, b = c = b, a
    print(a, b, c)
    c, a = c
    print(c, a)
    (a, b), c = (c, a), b
    print(a, b, c)


rotate(1, 2, 3)
items = [1, 0, 2]
items[0], items[items[0]] = items[items[0]], items[0]
print(items)
del items[2]
items[1], items[0] = items
print(items)
