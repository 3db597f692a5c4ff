"""Products, permutations and combinations."""

# Each generator steps the leading positions like an odometer, and runs the last in a plain loop.

from . import _Generated, _index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from . import Items

    Pool = tuple[Any, ...]


def _product(pools: list[Pool]) -> Items:
    if not all(pools):
        return
    lasts = pools.pop()
    seconds = pools.pop()
    if not pools:
        for second in seconds:
            for last in lasts:
                yield second, last
        return
    if len(pools) == 1:
        for first in pools[0]:
            for second in seconds:
                for last in lasts:
                    yield first, second, last
        return
    positions = [0] * len(pools)
    chosen = [pool[0] for pool in pools]
    while True:
        head = tuple(chosen)
        for second in seconds:
            for last in lasts:
                yield head + (second, last)
        level = len(pools) - 1
        while True:
            pool = pools[level]
            position = positions[level] + 1
            if position < len(pool):
                positions[level] = position
                chosen[level] = pool[position]
                break
            if not level:
                return
            positions[level] = 0
            chosen[level] = pool[0]
            level -= 1


def _short(pool: Pool, size: int) -> Items:
    return zip(pool) if size else iter(((),))


class product(_Generated):
    """Gives the Cartesian product of iterables."""

    __module__ = "itertools"
    __slots__ = ()

    def __init__(self, *iterables: Iterable[Any], repeat: int = 1) -> None:
        repeat = _index(repeat)
        if repeat < 0:
            raise ValueError("repeat argument cannot be negative")
        pools = list(map(tuple, iterables)) * repeat if repeat else []
        if len(pools) > 1:
            self._items = _product(pools)
        else:
            self._items = _short(pools[0] if pools else (), len(pools))


def _permutations(items: list[Any], size: int) -> Items:
    total = len(items)
    if size > total:
        return
    whole = size == total and size >= 3
    fixed = size - 3 if whole else size - 1
    # The items after each level stay in their first order, so one swap brings in the next.
    positions = list(range(fixed))
    while True:
        head = tuple(items[:fixed])
        if whole:
            a, b, c = items[fixed], items[fixed + 1], items[fixed + 2]
            yield head + (a, b, c)
            yield head + (a, c, b)
            yield head + (b, a, c)
            yield head + (b, c, a)
            yield head + (c, a, b)
            yield head + (c, b, a)
        elif fixed == 1:
            first = items[0]
            for last in items[1:]:
                yield first, last
        else:
            for last in items[fixed:]:
                yield head + (last,)
        level = fixed - 1
        while level >= 0:
            position = positions[level] + 1
            if position < total:
                positions[level] = position
                items[level], items[position] = items[position], items[level]
                break
            positions[level] = level
            items.append(items.pop(level))
            level -= 1
        else:
            return


class permutations(_Generated):
    """Gives every ordering of r items."""

    __module__ = "itertools"
    __slots__ = ()

    def __init__(self, iterable: Iterable[Any], r: int | None = None) -> None:
        items = list(iterable)
        if r is None:
            r = len(items)
        elif not isinstance(r, int):
            raise TypeError("Expected int as r")
        elif r < 0:
            raise ValueError("r must be non-negative")
        self._items = _permutations(items, r) if r > 1 else _short(tuple(items), r)


def _combinations(pool: Pool, size: int, gap: int) -> Items:
    # Each position is at least `gap` past the one before: 1 without replacement, 0 with it.
    total = len(pool)
    fixed = size - 1
    if fixed * gap >= total:
        return
    if size == 2:
        start = gap
        for first in pool:
            for position in range(start, total):
                yield first, pool[position]
            start += 1
        return
    positions = [level * gap for level in range(fixed)]
    chosen = [pool[position] for position in positions]
    highest = total - 1 - fixed * gap
    while True:
        head = tuple(chosen)
        for position in range(positions[-1] + gap, total):
            yield head + (pool[position],)
        level = fixed - 1
        while positions[level] == highest + level * gap:
            if not level:
                return
            level -= 1
        position = positions[level] + 1
        while level < fixed:
            positions[level] = position
            chosen[level] = pool[position]
            position += gap
            level += 1


def _choose(iterable: Iterable[Any], size: int, gap: int) -> Items:
    size = _index(size)
    if size < 0:
        raise ValueError("r cannot be negative")
    pool = tuple(iterable)
    return _combinations(pool, size, gap) if size > 1 else _short(pool, size)


class combinations(_Generated):
    """Gives every choice of r items, in their first order."""

    __module__ = "itertools"
    __slots__ = ()

    def __init__(self, iterable: Iterable[Any], r: int) -> None:
        self._items = _choose(iterable, r, 1)


class combinations_with_replacement(_Generated):
    """Gives every choice of r items, where an item may be chosen again."""

    __module__ = "itertools"
    __slots__ = ()

    def __init__(self, iterable: Iterable[Any], r: int) -> None:
        self._items = _choose(iterable, r, 0)
