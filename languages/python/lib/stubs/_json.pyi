from collections.abc import Callable
from typing import Any

def scan(text: str, index: int, options: tuple[Any, ...], /) -> tuple[Any, int]: ...
def scanstring(text: str, index: int, strict: bool = True, /) -> tuple[str, int]: ...
def skip_space(text: str, index: int, /) -> int: ...
def encode(
    value: Any,
    default: Callable[[Any], Any],
    indent: str | None,
    comma: str,
    colon: str,
    skipkeys: bool,
    ensure_ascii: bool,
    check_circular: bool,
    allow_nan: bool,
    sort_keys: bool,
    /,
) -> str: ...
def encode_basestring(text: str, /) -> str: ...
def encode_basestring_ascii(text: str, /) -> str: ...
