def expressions():
    print([(yield 1), (yield 2)], {(yield 3): (yield 4)})
    print((yield 5) * 10 + (yield 6), f"<{(yield 7):>{(yield 8)}}>")
    print(max((yield 9), *[(yield 10)], key=lambda n: -n))
    items = [0] * 12
    items[(yield 11)] += yield 12
    print(items[-1], (yield 13) < (yield 14) < (yield 15))

    def inner(default=(yield 16)):
        return default
    print(inner(), [n for n in range((yield 17))][-1], (yield (yield 18)))


g = expressions()
value = next(g)
try:
    while True:
        value = g.send(value)
except StopIteration:
    print("last", value)
