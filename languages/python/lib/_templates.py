"""What template strings evaluate to. Programs find these in string.templatelib."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_set = object.__setattr__


def _refuse_change(self: Any, name: str, value: object = None) -> None:
    if name in self.__slots__:
        raise AttributeError("readonly attribute")
    _set(self, name, value)


def _refuse_subclass(base: type) -> None:
    raise TypeError(f"type 'string.templatelib.{base.__name__}' is not an acceptable base type")


def _require_text(name: str, value: object) -> None:
    if not isinstance(value, str):
        raise TypeError(
            f"Interpolation() argument '{name}' must be str, not {type(value).__name__}"
        )


class Interpolation:
    """A field of a template string."""

    __module__ = "string.templatelib"
    __slots__ = ("conversion", "expression", "format_spec", "value")
    __match_args__ = ("value", "expression", "conversion", "format_spec")
    __setattr__ = __delattr__ = _refuse_change
    __class_getitem__: Any = classmethod(type(list[int]))

    if TYPE_CHECKING:
        value: Any
        expression: str
        conversion: str | None
        format_spec: str

    def __new__(
        cls, value: Any, expression: str = "", conversion: str | None = None, format_spec: str = ""
    ) -> Any:
        _require_text("expression", expression)
        if conversion is not None:
            _require_text("conversion", conversion)
            if conversion not in ("s", "a", "r"):
                raise ValueError(
                    "Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'"
                )
        _require_text("format_spec", format_spec)
        self = object.__new__(cls)
        _set(self, "value", value)
        _set(self, "expression", expression)
        _set(self, "conversion", conversion)
        _set(self, "format_spec", format_spec)
        return self

    def __init_subclass__(cls) -> None:
        _refuse_subclass(Interpolation)

    def __reduce__(self) -> tuple[Any, ...]:
        return Interpolation, (self.value, self.expression, self.conversion, self.format_spec)

    def __repr__(self) -> str:
        return f"Interpolation{self.__reduce__()[1]!r}"


class Template:
    """Texts, with an interpolation between each two."""

    __module__ = "string.templatelib"
    __slots__ = ("interpolations", "strings")
    __setattr__ = __delattr__ = _refuse_change
    __class_getitem__: Any = classmethod(type(list[int]))

    if TYPE_CHECKING:
        strings: tuple[str, ...]
        interpolations: tuple[Interpolation, ...]

    def __new__(cls, /, *args: str | Interpolation, **kwargs: object) -> Any:
        if kwargs:
            raise TypeError("Template.__new__ only accepts *args arguments")
        strings = [""]
        interpolations = []
        for part in args:
            if isinstance(part, str):
                strings[-1] += part
            elif isinstance(part, Interpolation):
                interpolations.append(part)
                strings.append("")
            else:
                raise TypeError(
                    "Template.__new__ *args need to be of type 'str' or 'Interpolation', "
                    f"got {type(part).__name__}"
                )
        self = object.__new__(cls)
        _set(self, "strings", tuple(strings))
        _set(self, "interpolations", tuple(interpolations))
        return self

    def __init_subclass__(cls) -> None:
        _refuse_subclass(Template)

    @property
    def values(self) -> tuple[Any, ...]:
        return tuple([each.value for each in self.interpolations])

    def __iter__(self) -> Iterator[str | Interpolation]:
        for text, interpolation in zip(self.strings, self.interpolations):
            if text:
                yield text
            yield interpolation
        if self.strings[-1]:
            yield self.strings[-1]

    def __add__(self, other: Template) -> Template:
        if not isinstance(other, Template):
            raise TypeError(
                "can only concatenate string.templatelib.Template "
                f'(not "{type(other).__name__}") to string.templatelib.Template'
            )
        return Template(*self, *other)

    def __reduce__(self) -> tuple[Any, ...]:
        return Template, tuple(self)

    def __repr__(self) -> str:
        return f"Template(strings={self.strings!r}, interpolations={self.interpolations!r})"
