def depth(n, leaf):
    return depth(n - 1, leaf) + 1 if n else leaf


def run():
    total = overflows = 0
    for i in range(1500):
        try:
            total += depth(-1 if i in (1200, 1400) else i % 5, 0 if i < 1300 else 0.5)
        except RecursionError:
            overflows += 1
    return total, overflows


print(run())
print(depth(500, 2**63 - 250))
