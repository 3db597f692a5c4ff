"""Writes the methods of a dataclass as plain source, with one `exec` for each class."""

from ._fields import FIELD, MISSING, Field, FrozenInstanceError, Marker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FACTORY = Marker("<factory>")
ORDERINGS = {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}
_being_printed: set[int] = set()


def _tuple_of(owner: str, names: list[str]) -> str:
    return f"({''.join([f'{owner}.{name},' for name in names])})"


class Methods:
    """The methods to add to a class."""

    def __init__(self, cls: type) -> None:
        self.cls = cls
        self.lines: list[str] = []
        self.names: list[str] = []
        self.scope: dict[str, Any] = {
            "__name__": cls.__module__,
            "__dataclass_factory__": FACTORY,
            "__dataclass_store__": object.__setattr__,
        }

    def _define(self, name: str, parameters: str, body: list[str]) -> None:
        self.names.append(name)
        self.lines.append(f"def {name}({parameters}):")
        self.lines += [f" {line}" for line in body or ["pass"]]

    def add(self, name: str, function: Any) -> None:
        self.names.append(name)
        self.scope[name] = function

    def _parameter(self, field: Field) -> Any:
        if field.default_factory is not MISSING:
            return f"{field.name}=__dataclass_factory__"
        if field.default is not MISSING:
            return f"{field.name}=__dataclass_default_{field.name}__"
        return field.name

    def init(self, fields: list[Field], frozen: bool, slots: bool) -> None:
        this = "__dataclass_self__" if any(field.name == "self" for field in fields) else "self"
        positional, named, body, extras = [this], [], [], []
        optional = None
        for field in fields:
            name = value = field.name
            default = f"__dataclass_default_{name}__"
            has_factory = field.default_factory is not MISSING
            self.scope[default] = field.default_factory if has_factory else field.default
            if field.init and field.kw_only:
                named.append(self._parameter(field))
            elif field.init:
                positional.append(self._parameter(field))
                if self.scope[default] is not MISSING:
                    optional = name
                elif optional is not None:
                    raise TypeError(
                        f"non-default argument {name!r} follows default argument {optional!r}"
                    )
            if field._field_type is not FIELD:
                extras.append(name)
                continue
            if has_factory:
                value = f"{default}()"
                if field.init:
                    value += f" if {name} is __dataclass_factory__ else {name}"
            elif not field.init:
                # Without slots, the class attribute serves as the default.
                if not slots or field.default is MISSING:
                    continue
                value = default
            body.append(
                f"__dataclass_store__({this}, {name!r}, {value})"
                if frozen
                else f"{this}.{name} = {value}"
            )
        if hasattr(self.cls, "__post_init__"):
            body.append(f"{this}.__post_init__({', '.join(extras)})")
        self._define(
            "__init__", ", ".join([*positional, "*", *named] if named else positional), body
        )

    def _comparison(self, name: str, start: list[str], result: str) -> None:
        same_class = f"if other.__class__ is self.__class__: return {result}"
        self._define(name, "self, other", [*start, same_class, "return NotImplemented"])

    def eq(self, names: list[str]) -> None:
        result = " and ".join([f"self.{name} == other.{name}" for name in names]) or "True"
        self._comparison("__eq__", ["if self is other: return True"], result)

    def order(self, names: list[str]) -> None:
        for name, operator in ORDERINGS.items():
            self._comparison(
                name, [], f"{_tuple_of('self', names)} {operator} {_tuple_of('other', names)}"
            )

    def hash(self, names: list[str]) -> None:
        self._define("__hash__", "self", [f"return hash({_tuple_of('self', names)})"])

    def repr(self, names: list[str]) -> None:
        def __repr__(instance: object) -> str:
            key = id(instance)
            if key in _being_printed:
                return "..."
            _being_printed.add(key)
            try:
                shown = ", ".join([f"{name}={getattr(instance, name)!r}" for name in names])
            finally:
                _being_printed.discard(key)
            return f"{instance.__class__.__qualname__}({shown})"

        self.add("__repr__", __repr__)

    def freeze(self, names: list[str]) -> None:
        cls: Any = self.cls

        def __setattr__(instance: Any, name: str, value: object) -> None:
            if type(instance) is cls or name in names:
                raise FrozenInstanceError(f"cannot assign to field {name!r}")
            super(cls, instance).__setattr__(name, value)

        def __delattr__(instance: Any, name: str) -> None:
            if type(instance) is cls or name in names:
                raise FrozenInstanceError(f"cannot delete field {name!r}")
            super(cls, instance).__delattr__(name)

        self.add("__setattr__", __setattr__)
        self.add("__delattr__", __delattr__)

    def install(self, cls: type) -> None:
        if self.lines:
            exec("\n".join(self.lines), self.scope)  # noqa: S102
        for name in self.names:
            function = self.scope[name]
            function.__qualname__ = f"{cls.__qualname__}.{name}"
            setattr(cls, name, function)
