"""Closures that are made, composed, passed to higher-order functions and that share state."""

from collections.abc import Callable

Function = Callable[[int], int]


def adder(n: int) -> Function:
    return lambda x: x + n


def scaler(n: int) -> Function:
    return lambda x: x * n % 10007


def compose(f: Function, g: Function) -> Function:
    return lambda x: g(f(x))


def counter() -> Function:
    count = 0

    def add(step: int) -> int:
        nonlocal count
        count += step
        return count

    return add


def map_with(items: list[int], f: Function) -> list[int]:
    result = []
    for item in items:
        result.append(f(item))
    return result


def filter_with(items: list[int], keep: Callable[[int], bool]) -> list[int]:
    result = []
    for item in items:
        if keep(item):
            result.append(item)
    return result


def fold(items: list[int], total: int, f: Callable[[int, int], int]) -> int:
    for item in items:
        total = f(total, item)
    return total


def round_on(n: int, items: list[int]) -> int:
    tally = counter()
    mapped = map_with(items, compose(adder(n), scaler(n % 13 + 2)))
    kept = filter_with(mapped, lambda x: x % 3 != n % 3)
    return fold(map_with(kept, tally), 0, lambda a, b: (a + b) % 1000003)


def run() -> None:
    checksum = 0
    items = [2 * i + 1 for i in range(100)]
    for n in range(1, 720000 + 1):
        checksum = (checksum + round_on(n, items)) % 1000000007
    print(checksum)


run()
