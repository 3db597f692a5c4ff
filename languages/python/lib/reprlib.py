"""A repr with limits on size and depth."""

import builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = ["Repr", "recursive_repr", "repr"]

# A class gets one of the methods below only if it is the standard class of that name.
_HOMES = dict.fromkeys(("tuple", "list", "set", "frozenset", "dict", "str", "int"), "builtins")
_HOMES.update(array="array", deque="collections")


def recursive_repr(fillvalue: str = "...") -> Any:
    """Makes a __repr__ give fillvalue when it meets the same object again."""

    def decorate(user_function: Any) -> Any:
        running = set()

        def wrapper(self: Any) -> str:
            key = id(self)
            if key in running:
                return fillvalue
            running.add(key)
            try:
                return user_function(self)
            finally:
                running.discard(key)

        for name in "__module__", "__doc__", "__name__", "__qualname__":
            setattr(wrapper, name, getattr(user_function, name))
        wrapper.__dict__["__wrapped__"] = user_function
        return wrapper

    return decorate


def _in_order(items: Any) -> Any:
    try:
        return sorted(items)
    except Exception:  # noqa: BLE001
        return items


def _ends(limit: int) -> tuple[int, int]:
    room = max(limit - 3, 0)
    return room // 2, (room + 1) // 2


class Repr:
    """Makes reprs within limits, which its attributes set."""

    def __init__(
        self,
        *,
        maxlevel: int = 6,
        maxtuple: int = 6,
        maxlist: int = 6,
        maxarray: int = 5,
        maxdict: int = 4,
        maxset: int = 6,
        maxfrozenset: int = 6,
        maxdeque: int = 6,
        maxstring: int = 30,
        maxlong: int = 40,
        maxother: int = 30,
        fillvalue: str = "...",
        indent: int | str | None = None,
    ) -> None:
        self.maxlevel = maxlevel
        self.maxtuple = maxtuple
        self.maxlist = maxlist
        self.maxarray = maxarray
        self.maxdict = maxdict
        self.maxset = maxset
        self.maxfrozenset = maxfrozenset
        self.maxdeque = maxdeque
        self.maxstring = maxstring
        self.maxlong = maxlong
        self.maxother = maxother
        self.fillvalue = fillvalue
        self.indent = indent

    def repr(self, x: Any) -> str:
        return self.repr1(x, self.maxlevel)

    def repr1(self, x: Any, level: int) -> str:
        cls = type(x)
        name = cls.__name__.replace(" ", "_")
        method = getattr(self, f"repr_{name}", None)
        if method is None or _HOMES.get(name, cls.__module__) != cls.__module__:
            method = self.repr_instance
        return method(x, level)

    def _lay_out(self, pieces: list[str], level: int) -> str:
        indent = self.indent
        if indent is None or not pieces:
            return ", ".join(pieces)
        if isinstance(indent, int):
            if indent < 0:
                raise ValueError(f"Repr.indent cannot be negative int (was {indent!r})")
            indent = " " * indent
        elif not isinstance(indent, str):
            raise TypeError(f"Repr.indent must be a str, int or None, not {type(indent)}")
        margin = "\n" + indent * (self.maxlevel - level)
        return "".join([f"{margin}{indent}{piece}," for piece in pieces]) + margin

    def _items(self, items: Iterable[Any], size: int, level: int, limit: int) -> str:
        if size and level <= 0:
            return self.fillvalue
        pieces = [self.repr1(item, level - 1) for _, item in zip(range(limit), items)]
        if size > limit:
            pieces.append(self.fillvalue)
        return self._lay_out(pieces, level)

    def _shorten(self, text: str, limit: int) -> str:
        if len(text) <= limit:
            return text
        front, back = _ends(limit)
        return text[:front] + self.fillvalue + text[len(text) - back :]

    def repr_tuple(self, x: Any, level: int) -> str:
        comma = "," if len(x) == 1 and level > 0 and self.indent is None else ""
        return f"({self._items(x, len(x), level, self.maxtuple)}{comma})"

    def repr_list(self, x: Any, level: int) -> str:
        return f"[{self._items(x, len(x), level, self.maxlist)}]"

    def repr_array(self, x: Any, level: int) -> str:
        if not x:
            return f"array('{x.typecode}')"
        return f"array('{x.typecode}', [{self._items(x, len(x), level, self.maxarray)}])"

    def repr_set(self, x: Any, level: int) -> str:
        return "{" + self._items(_in_order(x), len(x), level, self.maxset) + "}" if x else "set()"

    def repr_frozenset(self, x: Any, level: int) -> str:
        if not x:
            return "frozenset()"
        return "frozenset({" + self._items(_in_order(x), len(x), level, self.maxfrozenset) + "})"

    def repr_deque(self, x: Any, level: int) -> str:
        return f"deque([{self._items(x, len(x), level, self.maxdeque)}])"

    def repr_dict(self, x: Any, level: int) -> str:
        if x and level <= 0:
            return "{" + self.fillvalue + "}"
        pieces = [
            f"{self.repr1(key, level - 1)}: {self.repr1(x[key], level - 1)}"
            for _, key in zip(range(self.maxdict), _in_order(x))
        ]
        if len(x) > self.maxdict:
            pieces.append(self.fillvalue)
        return "{" + self._lay_out(pieces, level) + "}"

    def repr_str(self, x: str, level: int) -> str:
        limit = self.maxstring
        text = builtins.repr(x[:limit])
        if len(text) <= limit:
            return text
        front, back = _ends(limit)
        text = builtins.repr(x[:front] + x[len(x) - back :])
        return text[:front] + self.fillvalue + text[len(text) - back :]

    def repr_int(self, x: int, level: int) -> str:
        try:
            return self._shorten(builtins.repr(x), self.maxlong)
        except ValueError:
            import math
            import sys

            return (
                f"<{type(x).__name__} instance with roughly {int(math.log10(abs(x))) + 1} digits "
                f"(limit at {sys.get_int_max_str_digits()}) at {id(x):#x}>"
            )

    def repr_instance(self, x: Any, level: int) -> str:
        try:
            return self._shorten(builtins.repr(x), self.maxother)
        except Exception:  # noqa: BLE001
            return f"<{type(x).__name__} instance at {id(x):#x}>"


aRepr = Repr()
repr = aRepr.repr
