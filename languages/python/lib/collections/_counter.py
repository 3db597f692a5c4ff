"""A dict that counts."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn, Self


def _count_of(pair: tuple[Any, Any]) -> Any:
    return pair[1]


def _is_mapping(source: Any) -> bool:
    if isinstance(source, dict):
        return True
    if not hasattr(source, "items"):
        return False
    from .abc import Mapping

    return isinstance(source, Mapping)


class Counter(dict):
    """A dict from items to how often they occur; a missing item counts as zero."""

    __module__ = "collections"

    def __init__(self, iterable: Any = None, /, **kwds: Any) -> None:
        super().__init__()
        if kwds:
            self.update(iterable, **kwds)
        elif iterable is not None or type(self) is not Counter:
            self.update(iterable)

    def __missing__(self, key: Any) -> int:
        return 0

    def total(self) -> Any:
        """Sums the counts."""
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        """Lists the n most common items with their counts, or all of them."""
        if n is None:
            return sorted(self.items(), key=_count_of, reverse=True)
        if len(self) <= 32:
            return sorted(self.items(), key=_count_of, reverse=True)[: max(n, 0)]
        from heapq import nlargest

        return nlargest(n, self.items(), key=_count_of)

    def elements(self) -> Iterator[Any]:
        """Gives each item as many times as its count."""
        return (item for item, count in self.items() for _ in range(count))

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> NoReturn:
        raise NotImplementedError(
            "Counter.fromkeys() is undefined.  Use Counter(iterable) instead."
        )

    def update(self, iterable: Any = None, /, **kwds: Any) -> None:
        """Adds the items of an iterable, or the counts of a mapping."""
        if iterable is None:
            pass
        elif not _is_mapping(iterable):
            if self or type(self) is not Counter:
                for item in iterable:
                    self[item] = self.get(item, 0) + 1
            else:
                counts: dict[Any, int] = {}  # An exact dict takes the fastest paths.
                try:
                    for item in iterable:
                        counts[item] = counts.get(item, 0) + 1
                finally:
                    dict.update(self, counts)
        elif self:
            for item, count in iterable.items():
                self[item] = count + self.get(item, 0)
        else:
            super().update(iterable)
        if kwds:
            self.update(kwds)

    def subtract(self, iterable: Any = None, /, **kwds: Any) -> None:
        """Takes away the items of an iterable, or the counts of a mapping."""
        if iterable is None:
            pass
        elif _is_mapping(iterable):
            for item, count in iterable.items():
                self[item] = self.get(item, 0) - count
        else:
            for item in iterable:
                self[item] = self.get(item, 0) - 1
        if kwds:
            self.subtract(kwds)

    def copy(self) -> Self:
        return type(self)(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def __delitem__(self, item: Any) -> None:
        if item in self:
            super().__delitem__(item)

    def __repr__(self) -> str:
        if not self:
            return f"{type(self).__name__}()"
        try:
            counts = dict(self.most_common())
        except TypeError:
            counts = dict(self)
        return f"{type(self).__name__}({counts!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Counter):
            return NotImplemented
        for item, count in self.items():
            if count != other[item]:
                return False
        for item, count in other.items():
            if item not in self and count != 0:
                return False
        return True

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: Any) -> bool:
        if not isinstance(other, Counter):
            return NotImplemented
        for item, count in self.items():
            if not count <= other[item]:
                return False
        for item, count in other.items():
            if item not in self and not count >= 0:
                return False
        return True

    def __lt__(self, other: Any) -> bool:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __ge__(self, other: Any) -> bool:
        return Counter.__le__(other, self) if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Any) -> bool:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    def __pos__(self) -> Any:
        return Counter({item: count for item, count in self.items() if count > 0})

    def __neg__(self) -> Any:
        return Counter({item: -count for item, count in self.items() if count < 0})

    def __add__(self, other: Any) -> Any:
        return Counter(self).__iadd__(other) if isinstance(other, Counter) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return Counter(self).__isub__(other) if isinstance(other, Counter) else NotImplemented

    def __or__(self, other: Any) -> Any:
        return Counter(self).__ior__(other) if isinstance(other, Counter) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return Counter(self).__iand__(other) if isinstance(other, Counter) else NotImplemented

    def __xor__(self, other: Any) -> Any:
        return Counter(self).__ixor__(other) if isinstance(other, Counter) else NotImplemented

    def _drop_spent(self) -> Self:
        for item in [item for item, count in self.items() if not count > 0]:
            del self[item]
        return self

    def __iadd__(self, other: Any) -> Self:
        for item, count in other.items():
            self[item] = self.get(item, 0) + count
        return self._drop_spent()

    def __isub__(self, other: Any) -> Self:
        for item, count in other.items():
            self[item] = self.get(item, 0) - count
        return self._drop_spent()

    def __ior__(self, other: Any) -> Self:
        for item, count in other.items():
            if count > self.get(item, 0):
                self[item] = count
        return self._drop_spent()

    def __iand__(self, other: Any) -> Self:
        for item, count in self.items():
            theirs = other[item]
            if theirs < count:
                self[item] = theirs
        return self._drop_spent()

    def __ixor__(self, other: Any) -> Self:
        for item, count in self.items():
            self[item] = abs(count - other[item])
        for item, count in other.items():
            if item not in self:
                self[item] = abs(count)
        return self._drop_spent()
