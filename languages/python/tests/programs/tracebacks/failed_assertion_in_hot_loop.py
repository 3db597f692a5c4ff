def check(n):
    assert n * n < 1_000_000, f"{n} is too large"
    return n


def run():
    total = 0
    try:
        for n in range(2000):
            total += check(n)
    finally:
        print(n, total)


run()
