"""Reading JSON."""

from _json import scan as _scan
from _json import scanstring  # noqa: F401
from _json import skip_space as _skip_space

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["JSONDecodeError", "JSONDecoder"]


class JSONDecodeError(ValueError):
    """A document is not JSON."""

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno = doc.count("\n", 0, pos) + 1
        self.colno = pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.msg, self.doc, self.pos)


class JSONDecoder:
    """Turns JSON into objects. Each hook is given what was read, and returns what to use."""

    def __init__(
        self,
        *,
        object_hook: Any = None,
        parse_float: Any = None,
        parse_int: Any = None,
        parse_constant: Any = None,
        strict: bool = True,
        object_pairs_hook: Any = None,
        array_hook: Any = None,
    ) -> None:
        self.object_hook = object_hook
        self.parse_float = parse_float or float
        self.parse_int = parse_int or int
        self.parse_constant = parse_constant or float
        self.strict = strict
        self.object_pairs_hook = object_pairs_hook
        self.array_hook = array_hook
        numbers = parse_float or None, parse_int or None, parse_constant or None
        self.__options = strict, object_hook, object_pairs_hook, array_hook, *numbers

    def decode(self, s: str) -> Any:
        """The value of a whole document."""
        value, end = self.raw_decode(s, _skip_space(s, 0))
        if end != len(s):
            end = _skip_space(s, end)
            if end != len(s):
                raise JSONDecodeError("Extra data", s, end)
        return value

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        """The value that starts at `idx`, and the index of its end."""
        if idx > len(s):
            raise JSONDecodeError("Expecting value", s, idx)
        return _scan(s, idx, self.__options)
