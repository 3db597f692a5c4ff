"""The sieve of Eratosthenes."""


def primes_up_to(limit: int) -> int:
    count = 0
    flags = []
    for _ in range(limit + 1):
        flags.append(True)
    for i in range(2, limit + 1):
        if flags[i]:
            count += 1
            for multiple in range(i * i, limit + 1, i):
                flags[multiple] = False
    return count


def run() -> None:
    total = 0
    for _ in range(1000):
        total += primes_up_to(100000)
    print(total)


run()
