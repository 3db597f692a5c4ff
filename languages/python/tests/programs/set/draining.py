def primes_below(limit):
    candidates = set(range(2, limit))
    for n in range(2, limit):
        if n in candidates:
            candidates -= set(range(n * n, limit, n))
    return candidates


primes = primes_below(1000)
print(len(primes), min(primes), max(primes), sorted(primes)[:10])
pending = {n << 40 for n in range(600)} | primes
total = 0
while pending:
    total += pending.pop() % 1009
print(total, pending)
