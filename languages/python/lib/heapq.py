"""Binary heaps in lists."""

# The min and max forms are written out separately so that no comparison goes through a call.
# Items move into a hole; `finally` fills it, so a comparison that raises loses nothing.

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__all__ = [
    "heapify", "heapify_max", "heappop", "heappop_max", "heappush", "heappush_max", "heappushpop",
    "heappushpop_max", "heapreplace", "heapreplace_max", "merge", "nlargest", "nsmallest",
]  # fmt: skip

_MISSING: Any = object()


def _not_a_list(what: str, heap: object) -> TypeError:
    return TypeError(f"{what} must be list, not {None if heap is None else type(heap).__name__}")


def _settle(heap: list[Any], top: int, item: Any) -> None:
    # The hole sinks to a leaf and the item rises from there, which takes the fewest comparisons.
    hole = top
    last = len(heap) - 1
    child = hole + hole + 1
    try:
        while child < last:
            left = heap[child]
            right = heap[child + 1]
            if left < right:
                heap[hole] = left
                hole = child
            else:
                heap[hole] = right
                hole = child + 1
            child = hole + hole + 1
        if child == last:
            heap[hole] = heap[child]
            hole = child
        while hole > top:
            above = (hole - 1) >> 1
            parent = heap[above]
            if not item < parent:
                break
            heap[hole] = parent
            hole = above
    finally:
        heap[hole] = item


def heappush(heap: list[Any], item: Any, /) -> None:
    """Adds an item."""
    if type(heap) is list:
        heap.append(item)
    elif isinstance(heap, list):
        list.append(heap, item)
    else:
        raise _not_a_list("heappush() argument 1", heap)
    hole = len(heap) - 1
    try:
        while hole:
            above = (hole - 1) >> 1
            parent = heap[above]
            if not item < parent:
                break
            heap[hole] = parent
            hole = above
    finally:
        heap[hole] = item


def heappop(heap: list[Any], /) -> Any:
    """Removes and returns the smallest item."""
    if type(heap) is list and heap:
        item = heap.pop()
    elif not isinstance(heap, list):
        raise _not_a_list("heappop() argument", heap)
    elif heap:
        item = list.pop(heap)  # A subclass's own pop may be what called this.
    else:
        raise IndexError("index out of range")
    if not heap:
        return item
    first = heap[0]
    _settle(heap, 0, item)
    return first


def heapreplace(heap: list[Any], item: Any, /) -> Any:
    """Removes and returns the smallest item, then adds one."""
    if not isinstance(heap, list):
        raise _not_a_list("heapreplace() argument 1", heap)
    if not heap:
        raise IndexError("index out of range")
    first = heap[0]
    _settle(heap, 0, item)
    return first


def heappushpop(heap: list[Any], item: Any, /) -> Any:
    """Adds an item, then removes and returns the smallest."""
    if not isinstance(heap, list):
        raise _not_a_list("heappushpop() argument 1", heap)
    if heap:
        first = heap[0]
        if first < item:
            _settle(heap, 0, item)
            return first
    return item


def heapify(heap: list[Any], /) -> None:
    """Rearranges a list into a heap with the smallest item first, in linear time."""
    if not isinstance(heap, list):
        raise _not_a_list("heapify() argument", heap)
    for top in range(len(heap) // 2 - 1, -1, -1):
        _settle(heap, top, heap[top])


def _settle_max(heap: list[Any], top: int, item: Any) -> None:
    # The hole sinks to a leaf and the item rises from there, which takes the fewest comparisons.
    hole = top
    last = len(heap) - 1
    child = hole + hole + 1
    try:
        while child < last:
            left = heap[child]
            right = heap[child + 1]
            if right < left:
                heap[hole] = left
                hole = child
            else:
                heap[hole] = right
                hole = child + 1
            child = hole + hole + 1
        if child == last:
            heap[hole] = heap[child]
            hole = child
        while hole > top:
            above = (hole - 1) >> 1
            parent = heap[above]
            if not parent < item:
                break
            heap[hole] = parent
            hole = above
    finally:
        heap[hole] = item


def heappush_max(heap: list[Any], item: Any, /) -> None:
    """Adds an item."""
    if type(heap) is list:
        heap.append(item)
    elif isinstance(heap, list):
        list.append(heap, item)
    else:
        raise _not_a_list("heappush_max() argument 1", heap)
    hole = len(heap) - 1
    try:
        while hole:
            above = (hole - 1) >> 1
            parent = heap[above]
            if not parent < item:
                break
            heap[hole] = parent
            hole = above
    finally:
        heap[hole] = item


def heappop_max(heap: list[Any], /) -> Any:
    """Removes and returns the largest item."""
    if type(heap) is list and heap:
        item = heap.pop()
    elif not isinstance(heap, list):
        raise _not_a_list("heappop_max() argument", heap)
    elif heap:
        item = list.pop(heap)  # A subclass's own pop may be what called this.
    else:
        raise IndexError("index out of range")
    if not heap:
        return item
    first = heap[0]
    _settle_max(heap, 0, item)
    return first


def heapreplace_max(heap: list[Any], item: Any, /) -> Any:
    """Removes and returns the largest item, then adds one."""
    if not isinstance(heap, list):
        raise _not_a_list("heapreplace_max() argument 1", heap)
    if not heap:
        raise IndexError("index out of range")
    first = heap[0]
    _settle_max(heap, 0, item)
    return first


def heappushpop_max(heap: list[Any], item: Any, /) -> Any:
    """Adds an item, then removes and returns the largest."""
    if not isinstance(heap, list):
        raise _not_a_list("heappushpop_max() argument 1", heap)
    if heap:
        first = heap[0]
        if item < first:
            _settle_max(heap, 0, item)
            return first
    return item


def heapify_max(heap: list[Any], /) -> None:
    """Rearranges a list into a heap with the largest item first, in linear time."""
    if not isinstance(heap, list):
        raise _not_a_list("heapify_max() argument", heap)
    for top in range(len(heap) // 2 - 1, -1, -1):
        _settle_max(heap, top, heap[top])


def _first(pair: tuple[Any, Any]) -> Any:
    return pair[0]


def _best(n: int, iterable: Iterable[Any], key: Any, largest: bool) -> list[Any]:
    # Candidates that beat the nth best so far gather in a buffer, which a sort cuts back to n.
    if n <= 0:
        return []
    if n == 1:
        best = (max if largest else min)(iterable, key=key, default=_MISSING)
        return [] if best is _MISSING else [best]
    room = 2 * n + 32
    if hasattr(iterable, "__len__") and len(iterable) <= room:  # type: ignore[arg-type]
        return sorted(iterable, key=key, reverse=largest)[:n]
    kept = []
    order = None if key is None else _first
    bar: Any = _MISSING
    for item in iterable:
        rank = item if key is None else key(item)
        if bar is _MISSING or (bar < rank if largest else rank < bar):
            kept.append(item if key is None else (rank, item))
            if len(kept) == room:
                kept.sort(key=order, reverse=largest)
                del kept[n:]
                bar = kept[-1] if key is None else kept[-1][0]
    kept.sort(key=order, reverse=largest)
    del kept[n:]
    return kept if key is None else [pair[1] for pair in kept]


def nsmallest(n: int, iterable: Iterable[Any], key: Any = None) -> list[Any]:
    """Gives the n smallest items, smallest first."""
    return _best(n, iterable, key, False)


def nlargest(n: int, iterable: Iterable[Any], key: Any = None) -> list[Any]:
    """Gives the n largest items, largest first."""
    return _best(n, iterable, key, True)


def merge(*iterables: Iterable[Any], key: Any = None, reverse: bool = False) -> Iterator[Any]:
    """Merges sorted iterables into one sorted iterator."""
    heap: list[Any] = []
    for number, iterable in enumerate(iterables):
        source = iter(iterable)
        for item in source:
            rank = item if key is None else key(item)
            heap.append([rank, -number if reverse else number, item, source])
            break
    (heapify_max if reverse else heapify)(heap)
    settle = _settle_max if reverse else _settle
    while len(heap) > 1:
        entry = heap[0]
        yield entry[2]
        for item in entry[3]:
            entry[0] = item if key is None else key(item)
            entry[2] = item
            settle(heap, 0, entry)
            break
        else:
            settle(heap, 0, heap.pop())
    if heap:
        yield heap[0][2]
        yield from heap[0][3]
