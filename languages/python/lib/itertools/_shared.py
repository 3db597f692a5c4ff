"""The iterators that share one source among several readers."""

from . import _MISSING, _Generated, _index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from . import Function, Items


class _grouper(_Generated):
    __module__ = "itertools"
    __slots__ = ()

    def __init__(self, items: Items) -> None:
        self._items = items


def _groupby(source: Items, function: Function | None) -> Items:
    # `item` was read and not yet given to anyone, and `key` is its key.
    item = key = _MISSING
    current = 0

    def group(number: int, target: Any) -> Items:
        nonlocal item, key
        if number != current:
            return
        first, item = item, _MISSING
        yield first
        if number != current:
            return
        try:
            for each in source:
                its_key = each if function is None else function(each)
                if not (target is its_key or target == its_key):
                    item, key = each, its_key
                    return
                yield each
                if number != current:
                    return
        except StopIteration:
            return

    try:
        item = next(source)
        key = item if function is None else function(item)
        while True:
            target = key
            yield target, _grouper(group(current, target))
            current += 1
            if key is target:
                for each in source:
                    its_key = each if function is None else function(each)
                    if not (target is its_key or target == its_key):
                        item, key = each, its_key
                        break
                else:
                    return
    except StopIteration:
        return


class groupby(_Generated):
    """Gives a key and an iterator for each run of items with equal keys."""

    __module__ = "itertools"
    __slots__ = ()

    def __init__(self, iterable: Iterable[Any], key: Function | None = None) -> None:
        self._items = _groupby(iter(iterable), key)


class _Link:
    __slots__ = ("item", "next")

    def __init__(self) -> None:
        self.item: Any = None
        self.next: _Link | None = None


class _tee:
    # The readers walk one linked list, whose last link is empty. What all have passed is garbage.
    __module__ = "itertools"
    __slots__ = ("__weakref__", "_link", "_source")

    def __init__(self, iterable: Iterable[Any], /) -> None:
        source = iter(iterable)
        if isinstance(source, _tee):
            self._source: Items = source._source
            self._link: _Link = source._link
        else:
            self._source = source
            self._link = _Link()

    def __iter__(self) -> Items:
        return self

    def __next__(self) -> Any:
        link = self._link
        following = link.next
        if following is None:
            link.item = next(self._source)
            link.next = following = _Link()
        self._link = following
        return link.item

    def __copy__(self) -> Items:
        return _tee(self)


def tee(iterable: Iterable[Any], n: int = 2, /) -> tuple[Items, ...]:
    """Splits an iterable into n independent iterators."""
    n = _index(n)
    if n < 0:
        raise ValueError("n cannot be negative")
    if n == 0:
        return ()
    first = _tee(iterable)
    return (first, *[_tee(first) for _ in range(n - 1)])


tee.__module__ = "itertools"
