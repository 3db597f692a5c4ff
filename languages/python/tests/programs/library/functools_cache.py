from functools import cache, cached_property, lru_cache


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


@cache
def fib(n):
    "Fibonacci."
    return n if n < 2 else fib(n - 1) + fib(n - 2)


print(fib(60), fib(n=3), fib.cache_info(), fib.__name__, fib.__doc__, fib.__wrapped__(5))
fib.cache_clear()
print(fib.cache_info(), fib.cache_parameters())
for size in 0, 2, None:
    for typed in False, True:
        calls = []
        one = lru_cache(size, typed)(lambda x, calls=calls: calls.append(x))
        unary = lru_cache(size, typed)(lambda x: x)
        for value in 1, 2, 1, 3, 2, 1.0, True, (1,), 3:
            one(value)
            unary(value)
        print(calls, one.cache_info(), unary.cache_info())


@lru_cache
def paths(x, y):
    return 1 if not x or not y else paths(x - 1, y) + paths(x, y - 1)


print(paths(12, 12), paths(1, y=1), paths.cache_info())


class Circle:
    def __init__(self, radius):
        self.radius = radius

    @cached_property
    def area(self):
        print("computing")
        return 3 * self.radius**2

    @lru_cache(maxsize=4)  # noqa: B019
    def scaled(self, factor):
        return self.radius * factor


circle = Circle(2)
print(circle.area, circle.area, vars(circle), circle.scaled(2), circle.scaled.cache_info())
del circle.area
print(circle.area)
attempt(lambda: lru_cache("many"))
attempt(lambda: fib(1, 2))
attempt(fib)
