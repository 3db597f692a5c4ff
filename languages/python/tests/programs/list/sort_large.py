def scrambled(count):
    state = 1
    items = []
    for _ in range(count):
        state = state * 48271 % 2147483647
        items.append(state % 1000)
    return items


base = scrambled(600)
for items in (base, sorted(base)[::-1], [n / 3 for n in base], [str(n) for n in base]):
    ordered = sorted(items)
    print(ordered[:3], ordered[-3:], all(a <= b for a, b in zip(ordered, ordered[1:])))
for reverse in (False, True):
    ordered = sorted(base, key=lambda n: n % 7, reverse=reverse)
    print(sum(i * n for i, n in enumerate(ordered)))
