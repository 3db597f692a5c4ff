"""Building blocks for iterators."""

# Most of these objects hold one generator and hand it out from __iter__, so a loop runs the
# generator directly. None uses `yield from`, which would pass close() on to the caller's iterator.
# A StopIteration from a callback ends the iteration, as it would in a __next__ method.

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

    Items = Iterator[Any]
    Function = Callable[..., Any]

__all__ = [
    "accumulate", "batched", "chain", "combinations", "combinations_with_replacement", "compress",
    "count", "cycle", "dropwhile", "filterfalse", "groupby", "islice", "pairwise", "permutations",
    "product", "repeat", "starmap", "takewhile", "tee", "zip_longest",
]  # fmt: skip

_MISSING: Any = object()
_MAXSIZE = 2**63 - 1
_BAD_BOUND = "{} for islice() must be None or an integer: 0 <= x <= sys.maxsize."


def _index(number: Any) -> int:
    return number if type(number) is int else range(number).stop


def _itself(self: Any) -> Any:
    return self


def _surviving(function: Function) -> Function:
    """After an exception, the function's generators go on from their last yield."""
    function.__dict__["_survives_errors"] = True
    return function


class _Generated:
    __slots__ = ("_items",)
    if TYPE_CHECKING:
        _items: Items

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # Loops must not bypass a subclass's own __next__.
        if "__next__" in cls.__dict__ and cls.__iter__ is _Generated.__iter__:
            cls.__iter__ = _itself  # type: ignore[method-assign]

    def __iter__(self) -> Items:
        return self._items

    def __next__(self) -> Any:
        return next(self._items)


class count(_Generated):
    """Counts from start in equal steps, without end."""

    __slots__ = ("_next", "_step")

    def __init__(self, start: Any = 0, step: Any = 1) -> None:
        if type(start) is not int or type(step) is not int:
            for number in start, step:
                if not any(hasattr(number, n) for n in ("__index__", "__float__", "__complex__")):
                    raise TypeError("a number is required")
            if type(start) is bool and step == 1:
                start = int(start)
        self._next = start
        self._step = step
        self._items = self._run(start, step)

    def _run(self, number: Any, step: Any) -> Items:
        while True:
            self._next = following = number + step
            yield number
            number = following

    def __repr__(self) -> str:
        step = "" if isinstance(self._step, int) and self._step == 1 else f", {self._step!r}"
        return f"{type(self).__name__}({self._next!r}{step})"


@_surviving
def _cycle(source: Items) -> Items:
    seen = []
    for item in source:
        seen.append(item)
        yield item
    while seen:
        for item in seen:
            yield item


class cycle(_Generated):
    """Repeats the items of an iterable, without end."""

    __slots__ = ()

    def __init__(self, iterable: Iterable[Any], /) -> None:
        self._items = _cycle(iter(iterable))


def _forever(item: Any) -> Items:
    while True:
        yield item


def _repeat(item: Any, ticks: Items) -> Items:
    for _ in ticks:
        yield item


class repeat(_Generated):
    """Gives one object a number of times, or without end."""

    __slots__ = ("_object", "_ticks")

    def __init__(self, object: Any, times: int = _MISSING) -> None:
        self._object = object
        if times is _MISSING:
            self._ticks: Any = None
            self._items = _forever(object)
        else:
            self._ticks = ticks = iter(range(times))
            self._items = _repeat(object, ticks)

    def __length_hint__(self) -> int:
        if self._ticks is None:
            raise TypeError("len() of unsized object")
        return self._ticks.__length_hint__()

    def __repr__(self) -> str:
        left = "" if self._ticks is None else f", {self._ticks.__length_hint__()}"
        return f"{type(self).__name__}({self._object!r}{left})"


@_surviving
def _accumulate(source: Items, function: Function | None, total: Any) -> Items:
    try:
        if total is None:
            total = next(source)
        yield total
        if function is None:
            for item in source:
                total = total + item
                yield total
        else:
            for item in source:
                total = function(total, item)
                yield total
    except StopIteration:
        return


class accumulate(_Generated):
    """Gives running totals, or the running results of a function."""

    __slots__ = ()

    def __init__(
        self, iterable: Iterable[Any], func: Function | None = None, *, initial: Any = None
    ) -> None:
        self._items = _accumulate(iter(iterable), func, initial)


def _batched(source: Items, size: int, strict: bool) -> Items:
    batch = []
    room = size
    for item in source:
        batch.append(item)
        room -= 1
        if not room:
            yield tuple(batch)
            batch = []
            room = size
    if batch:
        if strict:
            raise ValueError("batched(): incomplete batch")
        yield tuple(batch)


class batched(_Generated):
    """Groups items into tuples of n; the last may be shorter."""

    __slots__ = ()

    def __init__(self, iterable: Iterable[Any], n: int, *, strict: bool = False) -> None:
        n = _index(n)
        if n < 1:
            raise ValueError("n must be at least one")
        self._items = _batched(iter(iterable), n, strict)


def _iterators(iterables: Iterable[Iterable[Any]]) -> Items:
    for iterable in iterables:
        yield iter(iterable)


@_surviving
def _chain(sources: Items, latest: list[Any]) -> Items:
    # Unlike a variable, `latest` is not set back by an exception.
    while (source := latest[0]) is not None:
        for item in source:
            yield item
        if source is latest[0]:
            latest[0] = next(sources, None)


class chain(_Generated):
    """Gives the items of several iterables, one after another."""

    __slots__ = ()

    def __init__(self, *iterables: Iterable[Any]) -> None:
        self._items = _chain(_iterators(iterables), [()])

    @classmethod
    def from_iterable(cls, iterable: Iterable[Iterable[Any]], /) -> Self:
        self = object.__new__(cls)
        self._items = _chain(_iterators(iter(iterable)), [()])
        return self

    def __class_getitem__(cls, item: Any) -> Any:
        alias: Any = type(list[int])
        return alias(cls, item)


@_surviving
def _compress(pairs: Items) -> Items:
    for item, selected in pairs:
        if selected:
            yield item


class compress(_Generated):
    """Keeps the items whose selector is true."""

    __slots__ = ()

    def __init__(self, data: Iterable[Any], selectors: Iterable[Any]) -> None:
        self._items = _compress(zip(data, selectors))


@_surviving
def _dropwhile(predicate: Function, source: Items) -> Items:
    try:
        for item in source:
            if not predicate(item):
                yield item
                for rest in source:
                    yield rest
                return
    except StopIteration:
        return


class dropwhile(_Generated):
    """Gives the items from the first that fails the predicate."""

    __slots__ = ()

    def __init__(self, predicate: Function, iterable: Iterable[Any], /) -> None:
        self._items = _dropwhile(predicate, iter(iterable))


@_surviving
def _takewhile(predicate: Function, source: Items) -> Items:
    try:
        for item in source:
            if not predicate(item):
                return
            yield item
    except StopIteration:
        return


class takewhile(_Generated):
    """Gives the items before the first that fails the predicate."""

    __slots__ = ()

    def __init__(self, predicate: Function, iterable: Iterable[Any], /) -> None:
        self._items = _takewhile(predicate, iter(iterable))


@_surviving
def _filterfalse(function: Function | None, source: Items) -> Items:
    if function is None:
        for item in source:
            if not item:
                yield item
        return
    try:
        for item in source:
            if not function(item):
                yield item
    except StopIteration:
        return


class filterfalse(_Generated):
    """Keeps the items for which the function is false."""

    __slots__ = ()

    def __init__(self, function: Function | None, iterable: Iterable[Any], /) -> None:
        self._items = _filterfalse(function, iter(iterable))


@_surviving
def _starmap(function: Function, source: Items) -> Items:
    try:
        for arguments in source:
            yield function(*arguments)
    except StopIteration:
        return


class starmap(_Generated):
    """Calls a function with each item as its arguments."""

    __slots__ = ()

    def __init__(self, function: Function, iterable: Iterable[Any], /) -> None:
        self._items = _starmap(function, iter(iterable))


def _take(source: Items, left: int) -> Items:
    if left:
        for item in source:
            yield item
            left -= 1
            if not left:
                return


def _slice(source: Items, wanted: int, stop: int, step: int) -> Items:
    # The items up to the larger of start and stop are consumed, whether or not they are given.
    if wanted >= stop:
        for _ in zip(range(wanted), source):
            pass
        return
    position = 0
    for item in source:
        if position == wanted:
            yield item
            wanted += step
        position += 1  # noqa: SIM113
        if position == stop:
            return


def _bound(number: Any, default: int) -> int:
    if number is None:
        return default
    try:
        number = _index(number)
    except TypeError:
        return -1
    return number if number <= _MAXSIZE else -1


class islice(_Generated):
    """Slices an iterable: islice(iterable, stop) or islice(iterable, start, stop[, step])."""

    __slots__ = ()

    def __init__(
        self, iterable: Iterable[Any], start: Any, stop: Any = _MISSING, step: Any = None, /
    ) -> None:
        if stop is _MISSING:
            if type(start) is int and 0 <= start <= _MAXSIZE:
                self._items = _take(iter(iterable), start)
                return
            start, stop = None, start
            bad_stop = _bound(stop, 0) < 0
        else:
            bad_stop = _bound(stop, 0) == -1
        if bad_stop:
            raise ValueError(_BAD_BOUND.format("Stop argument"))
        start, stop, step = _bound(start, 0), _bound(stop, _MAXSIZE), _bound(step, 1)
        if start < 0 or stop < 0:
            raise ValueError(_BAD_BOUND.format("Indices"))
        if step < 1:
            raise ValueError("Step for islice() must be a positive integer or None.")
        self._items = _slice(iter(iterable), start, stop, step)


def _pairwise(source: Items) -> Items:
    previous = next(source, _MISSING)
    if previous is not _MISSING:
        for item in source:
            yield previous, item
            previous = item


class pairwise(_Generated):
    """Gives each item together with the one after it."""

    __slots__ = ()

    def __init__(self, iterable: Iterable[Any], /) -> None:
        self._items = _pairwise(iter(iterable))


def _zip_two(left: Items, right: Items, fill: Any) -> Items:
    for first in left:
        second = next(right, _MISSING)
        if second is _MISSING:
            yield first, fill
            for rest in left:
                yield rest, fill
            return
        yield first, second
    for second in right:
        yield fill, second


def _zip_many(sources: list[Items], fill: Any) -> Items:
    running = len(sources)

    def padded(source: Items) -> Items:
        nonlocal running
        for item in source:
            yield item
        running -= 1
        while running:
            yield fill

    return zip(*[padded(source) for source in sources])


class zip_longest(_Generated):
    """Zips to the end of the longest iterable, padding the others."""

    __slots__ = ()

    def __init__(self, *iterables: Iterable[Any], fillvalue: Any = None) -> None:
        if len(iterables) == 2:
            self._items = _zip_two(iter(iterables[0]), iter(iterables[1]), fillvalue)
        else:
            self._items = _zip_many(list(map(iter, iterables)), fillvalue)


from ._combinatoric import combinations, combinations_with_replacement, permutations, product
from ._shared import groupby, tee
