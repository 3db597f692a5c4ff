"""Tuples with named fields."""

import sys
from keyword import iskeyword

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_new_tuple = tuple.__new__


def _refuse_set(self: Any, value: Any) -> None:
    raise AttributeError("can't set attribute")


def _refuse_delete(self: Any) -> None:
    raise AttributeError("can't delete attribute")


def _checked_fields(typename: str, names: list[str], rename: bool) -> tuple[str, ...]:
    seen = set()
    if rename:
        for position, name in enumerate(names):
            if not name.isidentifier() or iskeyword(name) or name[0] == "_" or name in seen:
                names[position] = f"_{position}"
            seen.add(name)
    for name in typename, *names:
        if not name.isidentifier():
            raise ValueError(f"Type names and field names must be valid identifiers: {name!r}")
        if iskeyword(name):
            raise ValueError(f"Type names and field names cannot be a keyword: {name!r}")
    if not rename:
        for name in names:
            if name[0] == "_":
                raise ValueError(f"Field names cannot start with an underscore: {name!r}")
            if name in seen:
                raise ValueError(f"Encountered duplicate field name: {name!r}")
            seen.add(name)
    return tuple(names)


def namedtuple(
    typename: str,
    field_names: str | Iterable[str],
    *,
    rename: bool = False,
    defaults: Iterable[Any] | None = None,
    module: str | None = None,
) -> type:
    """Makes a subclass of tuple whose items are also attributes."""
    if module is None:
        module = sys._getframemodulename(1) or "__main__"
    if isinstance(field_names, str):
        field_names = field_names.replace(",", " ").split()
    typename = str(typename)
    fields = _checked_fields(typename, list(map(str, field_names)), rename)
    size = len(fields)
    optional = () if defaults is None else tuple(defaults)
    if len(optional) > size:
        raise TypeError("Got more default values than field names")

    # The constructor and the getters are compiled for each class, with their constants in place.
    listed = ", ".join(fields) + ("," if size == 1 else "")
    source = f"lambda _cls, {listed}: _new_tuple(_cls, ({listed})),"
    source += "".join([f"lambda self: self[{position}]," for position in range(size)])
    new, *getters = eval(source, {"_new_tuple": _new_tuple, "__name__": module})
    new.__name__ = "__new__"
    new.__defaults__ = optional or None

    def _make(cls: Any, iterable: Iterable[Any]) -> Any:
        made = _new_tuple(cls, iterable)
        if len(made) != size:
            raise TypeError(f"Expected {size} arguments, got {len(made)}")
        return made

    positions = {name: position for position, name in enumerate(fields)}

    def _replace(self: Any, /, **changes: Any) -> Any:
        items = list(self)
        for name, value in changes.items():
            if name not in positions:
                unknown = [each for each in changes if each not in positions]
                raise TypeError(f"Got unexpected field names: {unknown!r}")
            items[positions[name]] = value
        return self._make(items)

    def _asdict(self: Any) -> dict[str, Any]:
        return dict(zip(fields, self))

    def __repr__(self: Any) -> str:
        shown = ", ".join([f"{name}={value!r}" for name, value in zip(fields, self)])
        return f"{type(self).__name__}({shown})"

    def __getnewargs__(self: Any) -> tuple[Any, ...]:
        return tuple(self)

    for method in new, _make, _replace, _asdict, __repr__, __getnewargs__:
        method.__qualname__ = f"{typename}.{method.__name__}"
    namespace = {
        "__doc__": f"{typename}({listed})",
        "__module__": module,
        "__slots__": (),
        "_fields": fields,
        "_field_defaults": dict(zip(fields[size - len(optional) :], optional)),
        "__new__": new,
        "_make": classmethod(_make),
        "__replace__": _replace,
        "_replace": _replace,
        "__repr__": __repr__,
        "_asdict": _asdict,
        "__getnewargs__": __getnewargs__,
        "__match_args__": fields,
    }
    for position, getter in enumerate(getters):
        doc = f"Alias for field number {position}"
        namespace[fields[position]] = property(getter, _refuse_set, _refuse_delete, doc)
    return type(typename, (tuple,), namespace)


namedtuple.__module__ = "collections"
