"""Binary search in sorted sequences."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["bisect", "bisect_left", "bisect_right", "insort", "insort_left", "insort_right"]


def bisect_left(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> int:
    """Finds where x belongs, before any items equal to it."""
    if lo < 0:
        raise ValueError("lo cannot be negative")
    if hi is None or hi == -1:
        hi = len(a)
    if key is None:
        while lo < hi:
            middle = (lo + hi) >> 1
            if a[middle] < x:
                lo = middle + 1
            else:
                hi = middle
        return lo
    while lo < hi:
        middle = (lo + hi) >> 1
        if key(a[middle]) < x:
            lo = middle + 1
        else:
            hi = middle
    return lo


def insort_left(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> None:
    """Inserts x in order, before any items equal to it."""
    if key is None:
        a.insert(bisect_left(a, x, lo, hi), x)
    else:
        a.insert(bisect_left(a, key(x), lo, hi, key=key), x)


def bisect_right(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> int:
    """Finds where x belongs, after any items equal to it."""
    if lo < 0:
        raise ValueError("lo cannot be negative")
    if hi is None or hi == -1:
        hi = len(a)
    if key is None:
        while lo < hi:
            middle = (lo + hi) >> 1
            if x < a[middle]:
                hi = middle
            else:
                lo = middle + 1
        return lo
    while lo < hi:
        middle = (lo + hi) >> 1
        if x < key(a[middle]):
            hi = middle
        else:
            lo = middle + 1
    return lo


def insort_right(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> None:
    """Inserts x in order, after any items equal to it."""
    if key is None:
        a.insert(bisect_right(a, x, lo, hi), x)
    else:
        a.insert(bisect_right(a, key(x), lo, hi, key=key), x)


bisect = bisect_right
insort = insort_right
