def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def permutations(items):
    if not items:
        yield ""
    for i, item in enumerate(items):
        for rest in permutations(items[:i] + items[i + 1:]):
            yield item + rest


def deep(n):
    if n:
        return 1 + (yield from deep(n - 1))
    return (yield "bottom")


def sieve(numbers):
    prime = next(numbers)
    yield prime
    yield from sieve(n for n in numbers if n % prime)


print(*permutations("abc"))
g = deep(200)
print(next(g))
attempt(g.send, 1000)
print([p for _, p in zip(range(15), sieve(iter(range(2, 1000))))])
