"""Wrappers of dict, list and str that are meant for subclassing."""

from .abc import MutableMapping, MutableSequence, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self


def _clone(wrapper: Any) -> Any:
    made = wrapper.__new__(type(wrapper))
    made.__dict__.update(wrapper.__dict__, data=wrapper.data.copy())
    return made


class UserDict(MutableMapping):
    """A mapping that keeps its items in the dict `data`."""

    __module__ = "collections"

    def __init__(self, dict: Any = None, /, **kwargs: Any) -> None:
        self.data: Any = {}
        if dict is not None:
            self.update(dict)
        if kwargs:
            self.update(kwargs)

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, key: Any) -> Any:
        if key in self.data:
            return self.data[key]
        missing = getattr(type(self), "__missing__", None)
        if missing is None:
            raise KeyError(key)
        return missing(self, key)

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.data)

    def __contains__(self, key: Any) -> bool:
        return key in self.data

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def popitem(self) -> tuple[Any, Any]:
        return self.data.popitem()

    def __repr__(self) -> str:
        return repr(self.data)

    def __or__(self, other: Any) -> Any:
        other = other.data if isinstance(other, UserDict) else other
        return type(self)(self.data | other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        other = other.data if isinstance(other, UserDict) else other
        return type(self)(other | self.data) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Self:
        self.data |= other.data if isinstance(other, UserDict) else other
        return self

    __copy__ = _clone

    def copy(self) -> Self:
        made = _clone(self)
        if type(self) is not UserDict:
            made.data = {}
            made.update(self)
        return made

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None) -> Self:
        made = cls()
        for key in iterable:
            made[key] = value
        return made


def _as_list(items: Any) -> Any:
    if isinstance(items, UserList):
        return items.data
    return items if isinstance(items, list) else list(items)


class UserList(MutableSequence):
    """A sequence that keeps its items in the list `data`."""

    __module__ = "collections"

    def __init__(self, initlist: Any = None) -> None:
        if isinstance(initlist, UserList):
            initlist = initlist.data
        self.data: Any = [] if initlist is None else list(initlist)

    def __repr__(self) -> str:
        return repr(self.data)

    def __eq__(self, other: object) -> bool:
        return self.data == (other.data if isinstance(other, UserList) else other)

    def __lt__(self, other: Any) -> bool:
        return self.data < (other.data if isinstance(other, UserList) else other)

    def __le__(self, other: Any) -> bool:
        return self.data <= (other.data if isinstance(other, UserList) else other)

    def __gt__(self, other: Any) -> bool:
        return self.data > (other.data if isinstance(other, UserList) else other)

    def __ge__(self, other: Any) -> bool:
        return self.data >= (other.data if isinstance(other, UserList) else other)

    def __contains__(self, item: Any) -> bool:
        return item in self.data

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, i: Any) -> Any:
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __setitem__(self, i: Any, item: Any) -> None:
        self.data[i] = item

    def __delitem__(self, i: Any) -> None:
        del self.data[i]

    def __add__(self, other: Any) -> Self:
        return type(self)(self.data + _as_list(other))

    def __radd__(self, other: Any) -> Self:
        return type(self)(_as_list(other) + self.data)

    def __iadd__(self, other: Any) -> Self:
        self.data += _as_list(other)
        return self

    def __mul__(self, n: int) -> Self:
        return type(self)(self.data * n)

    __rmul__ = __mul__

    def __imul__(self, n: int) -> Self:
        self.data *= n
        return self

    __copy__ = _clone

    def copy(self) -> Self:
        return type(self)(self)

    def append(self, item: Any) -> None:
        self.data.append(item)

    def extend(self, other: Any) -> None:
        self.data.extend(other.data if isinstance(other, UserList) else other)

    def insert(self, i: int, item: Any) -> None:
        self.data.insert(i, item)

    def pop(self, i: int = -1) -> Any:
        return self.data.pop(i)

    def remove(self, item: Any) -> None:
        self.data.remove(item)

    def clear(self) -> None:
        self.data.clear()

    def count(self, item: Any) -> int:
        return self.data.count(item)

    def index(self, item: Any, *bounds: Any) -> int:
        return self.data.index(item, *bounds)

    def reverse(self) -> None:
        self.data.reverse()

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        self.data.sort(key=key, reverse=reverse)


def _as_str(text: Any) -> Any:
    return text.data if isinstance(text, UserString) else text


class UserString(Sequence):
    """A sequence that keeps its text in the str `data`."""

    __module__ = "collections"

    def __init__(self, seq: Any) -> None:
        self.data: Any = seq if isinstance(seq, str) else str(_as_str(seq))

    def __str__(self) -> str:
        return str(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __hash__(self) -> int:
        return hash(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __eq__(self, other: object) -> bool:
        return self.data == (other.data if isinstance(other, UserString) else other)

    def __lt__(self, other: Any) -> bool:
        return self.data < (other.data if isinstance(other, UserString) else other)

    def __le__(self, other: Any) -> bool:
        return self.data <= (other.data if isinstance(other, UserString) else other)

    def __gt__(self, other: Any) -> bool:
        return self.data > (other.data if isinstance(other, UserString) else other)

    def __ge__(self, other: Any) -> bool:
        return self.data >= (other.data if isinstance(other, UserString) else other)

    def __getnewargs__(self) -> tuple[str]:
        return (self.data,)

    def __contains__(self, char: Any) -> bool:
        return _as_str(char) in self.data

    def __getitem__(self, index: Any) -> Self:
        return type(self)(self.data[index])

    def __add__(self, other: Any) -> Self:
        return type(self)(self.data + str(_as_str(other)))

    def __radd__(self, other: Any) -> Self:
        return type(self)(str(other) + self.data)

    def __mul__(self, n: int) -> Self:
        return type(self)(self.data * n)

    __rmul__ = __mul__

    def __mod__(self, args: Any) -> Self:
        return type(self)(self.data % args)

    def __rmod__(self, template: Any) -> Self:
        return type(self)(str(template) % self)

    def encode(self, encoding: str | None = "utf-8", errors: str | None = "strict") -> bytes:
        return self.data.encode(encoding or "utf-8", errors or "strict")

    maketrans = staticmethod(str.maketrans)


def _add_str_methods(names: str, wrap: bool) -> None:
    def add(name: str) -> None:
        def method(self: UserString, /, *args: Any, **kwargs: Any) -> Any:
            if args or kwargs:
                result = getattr(self.data, name)(*map(_as_str, args), **kwargs)
            else:
                result = getattr(self.data, name)()
            return type(self)(result) if wrap else result

        method.__name__ = name
        method.__qualname__ = f"UserString.{name}"
        setattr(UserString, name, method)

    for name in names.split():
        add(name)


_add_str_methods(
    "capitalize casefold center expandtabs ljust lower lstrip removeprefix removesuffix replace "
    "rjust rstrip strip swapcase title translate upper zfill",
    wrap=True,
)
_add_str_methods(
    "count endswith find format format_map index isalnum isalpha isascii isdecimal isdigit "
    "isidentifier islower isnumeric isprintable isspace istitle isupper join partition rfind "
    "rindex rpartition rsplit split splitlines startswith",
    wrap=False,
)
