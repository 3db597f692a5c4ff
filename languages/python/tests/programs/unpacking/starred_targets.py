first, *rest = "abc"
print(first, rest)
*start, last = range(3)
print(start, last)
a, *middle, b = 1, 2
print(a, middle, b)
*everything, = {"k": 1, "l": 2}
print(everything)
(a, *b), *c, [d, (e, *f)] = "xy", 1, 2, (3, iter([4]))
print(a, b, c, d, e, f)
() = []
[only] = {5}
original = [1, 2]
[*copy] = original
print(only, copy, copy is original)
