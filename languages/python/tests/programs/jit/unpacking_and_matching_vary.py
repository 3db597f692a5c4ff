def run(rows):
    total = wrong = 0
    for row in rows:
        try:
            a, b = row
            total += a * b
        except (TypeError, ValueError):
            wrong += 1
        match row:
            case (1, x):
                total += x
            case [_, _, *rest]:
                total += len(rest)
            case {4: x}:
                total -= x
    return total, wrong


odd = [[2, 3], range(2), b"ab", {4: 1, 5: 2}, (1, 2, 3), None, "ab", (1.0, 0.5)]
print(run([(1, 2)] * 1200 + odd * 40))
