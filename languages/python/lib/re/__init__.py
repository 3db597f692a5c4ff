"""Regular expressions."""

from _re import Match, Pattern, escape
from _re import build as _build

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    RegexFlag: Any

__all__ = [
    "ASCII", "DOTALL", "IGNORECASE", "LOCALE", "MULTILINE", "NOFLAG", "UNICODE", "VERBOSE",
    "A", "I", "L", "M", "Match", "Pattern", "PatternError", "RegexFlag", "S", "U", "X",
    "compile", "error", "escape", "findall", "finditer", "fullmatch", "match", "prefixmatch",
    "purge", "search", "split", "sub", "subn",
]  # fmt: skip


class PatternError(Exception):
    """A pattern or a template is not valid."""

    def __init__(self, msg: str, pattern: Any = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos = msg, pattern, pos
        self.lineno = self.colno = None
        if pattern is not None and pos is not None:
            newline = "\n" if isinstance(pattern, str) else b"\n"
            self.lineno = pattern.count(newline, 0, pos) + 1
            self.colno = pos - pattern.rfind(newline, 0, pos)
            msg += f" at position {pos}"
            if newline in pattern:
                msg += f" (line {self.lineno}, column {self.colno})"
        super().__init__(msg)


error = PatternError


def _flag_class() -> Any:
    from re._flags import RegexFlag  # type: ignore[import-not-found]

    globals().update(RegexFlag.__members__, RegexFlag=RegexFlag)
    return RegexFlag


def __getattr__(name: str) -> Any:
    if name == "RegexFlag":
        return _flag_class()
    raise AttributeError(f"module 're' has no attribute {name!r}")


class _Flag(int):
    """Stands for a RegexFlag until more than its bits are needed, since enum is slow to import."""

    def _member(self) -> Any:
        return _flag_class()(int(self))

    __class__ = property(lambda self: _flag_class())  # type: ignore[assignment]

    def __or__(self, other: int) -> Any:
        return _Flag(int(self) | int(other)) if _is_int(other) else NotImplemented

    def __and__(self, other: int) -> Any:
        return _Flag(int(self) & int(other)) if _is_int(other) else NotImplemented

    def __xor__(self, other: int) -> Any:
        return _Flag(int(self) ^ int(other)) if _is_int(other) else NotImplemented

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self) -> Any:
        return ~self._member()

    def __contains__(self, other: int) -> bool:
        return other & self == other

    def __iter__(self) -> Iterator[Any]:
        return iter(self._member())

    def __len__(self) -> int:
        return self.bit_count()

    def __repr__(self) -> str:
        return repr(self._member())

    def __reduce_ex__(self, protocol: Any) -> Any:
        return _flag_class(), (int(self),)

    name = property(lambda self: self._member().name)
    value = _value_ = property(int)


def _is_int(value: object) -> bool:
    return issubclass(type(value), int)


_Flag.__name__ = _Flag.__qualname__ = "RegexFlag"
NOFLAG = _Flag(0)
I = IGNORECASE = _Flag(2)
L = LOCALE = _Flag(4)
M = MULTILINE = _Flag(8)
S = DOTALL = _Flag(16)
U = UNICODE = _Flag(32)
X = VERBOSE = _Flag(64)
DEBUG = _Flag(128)
A = ASCII = _Flag(256)

_MAX_CACHED = 512
_cache: dict[Any, Pattern] = {}


def _warn(message: str, category: type[Warning], level: int) -> None:
    import warnings

    warnings.warn(message, category, stacklevel=level)


def _compile(pattern: Any, flags: int) -> Pattern:
    kind = type(pattern)
    if kind is Pattern:
        if flags:
            raise ValueError("cannot process flags argument with a compiled pattern")
        return pattern
    key = pattern if kind is str and flags == 0 else (kind, pattern, flags)
    compiled = _cache.get(key)
    if compiled is None:
        compiled, doubts = _build(pattern, flags)
        for doubt in doubts:
            _warn(doubt, FutureWarning, 4)
        if len(_cache) >= _MAX_CACHED:
            del _cache[next(iter(_cache))]
        _cache[key] = compiled
    return compiled


def compile(pattern: Any, flags: int = 0) -> Pattern:
    """The Pattern for a string or for bytes."""
    return _compile(pattern, flags)


def purge() -> None:
    """Forgets the patterns that have been compiled."""
    _cache.clear()


def prefixmatch(pattern: Any, string: Any, flags: int = 0) -> Match | None:
    """The match at the start of the string, if there is one."""
    return _compile(pattern, flags).match(string)


match = prefixmatch


def fullmatch(pattern: Any, string: Any, flags: int = 0) -> Match | None:
    """The match of the whole string, if there is one."""
    return _compile(pattern, flags).fullmatch(string)


def search(pattern: Any, string: Any, flags: int = 0) -> Match | None:
    """The first match anywhere in the string, if there is one."""
    return _compile(pattern, flags).search(string)


def findall(pattern: Any, string: Any, flags: int = 0) -> list[Any]:
    """The text of each match, or of its groups if the pattern has any."""
    return _compile(pattern, flags).findall(string)


def finditer(pattern: Any, string: Any, flags: int = 0) -> Iterator[Match]:
    """Each match in turn."""
    return _compile(pattern, flags).finditer(string)


def _positional(
    function: str, name: str, needed: int, extra: tuple[int, ...], limit: int, flags: int
) -> tuple[int, int]:
    """The limit and the flags, of which at least the first was not passed by name."""
    if len(extra) > 2:
        raise TypeError(
            f"{function}() takes from {needed} to {needed + 2} positional arguments "
            f"but {needed + len(extra)} were given"
        )
    if limit or flags and len(extra) == 2:
        twice = name if limit else "flags"
        raise TypeError(f"{function}() got multiple values for argument {twice!r}")
    _warn(f"{name!r} is passed as positional argument", DeprecationWarning, 4)
    return extra[0], extra[1] if len(extra) == 2 else flags


def split(pattern: Any, string: Any, *args: int, maxsplit: int = 0, flags: int = 0) -> list[Any]:
    """The parts between the matches, with the groups of each match among them."""
    if args:
        maxsplit, flags = _positional("split", "maxsplit", 2, args, maxsplit, flags)
    return _compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Any, repl: Any, string: Any, *args: int, count: int = 0, flags: int = 0) -> Any:
    """The string with each match replaced, by a template or by what a function makes of it."""
    if args:
        count, flags = _positional("sub", "count", 3, args, count, flags)
    return _compile(pattern, flags).sub(repl, string, count)


def subn(
    pattern: Any, repl: Any, string: Any, *args: int, count: int = 0, flags: int = 0
) -> tuple[Any, int]:
    """What `sub` gives, and the number of replacements."""
    if args:
        count, flags = _positional("subn", "count", 3, args, count, flags)
    return _compile(pattern, flags).subn(repl, string, count)
