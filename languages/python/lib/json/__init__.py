"""Reading and writing JSON."""

from .decoder import JSONDecodeError, JSONDecoder
from .encoder import JSONEncoder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["JSONDecodeError", "JSONDecoder", "JSONEncoder", "dump", "dumps", "load", "loads"]

_default_encoder = JSONEncoder()
_default_decoder = JSONDecoder()
_ENCODER_OPTIONS = {
    "skipkeys": False,
    "ensure_ascii": True,
    "check_circular": True,
    "allow_nan": True,
    "indent": None,
    "separators": None,
    "default": None,
    "sort_keys": False,
}
_HOOKS = (
    "object_hook",
    "object_pairs_hook",
    "array_hook",
    "parse_float",
    "parse_int",
    "parse_constant",
)


def _encoder(cls: Any, options: dict[str, Any]) -> JSONEncoder:
    if cls is not None:
        # A subclass may count on being given every option.
        return cls(**_ENCODER_OPTIONS | options)
    return JSONEncoder(**options) if options else _default_encoder


def dumps(obj: Any, *, cls: Any = None, **options: Any) -> str:
    """The JSON for an object. The options are those of `cls`, which is JSONEncoder by default."""
    return _encoder(cls, options).encode(obj)


def dump(obj: Any, fp: Any, *, cls: Any = None, **options: Any) -> None:
    """Writes to a text file what `dumps` would give."""
    for piece in _encoder(cls, options).iterencode(obj):
        fp.write(piece)


def detect_encoding(b: bytes | bytearray) -> str:
    """Tells the encoding by its mark, or by the zeroes in the first character, which is ASCII."""
    if b.startswith((b"\0\0\xfe\xff", b"\xff\xfe\0\0")):
        return "utf-32"
    if b.startswith((b"\xfe\xff", b"\xff\xfe")):
        return "utf-16"
    if b.startswith(b"\xef\xbb\xbf"):
        return "utf-8-sig"
    if len(b) == 2 or len(b) >= 4:
        if b[0] == 0:
            return "utf-32-be" if b[1] == 0 and len(b) > 2 else "utf-16-be"
        if b[1] == 0:
            return "utf-32-le" if b[2:4] == b"\0\0" else "utf-16-le"
    return "utf-8"


def loads(s: str | bytes | bytearray, *, cls: Any = None, **options: Any) -> Any:
    """The value of a document. The options are those of `cls`, which is JSONDecoder by default."""
    if isinstance(s, str):
        if s.startswith("\ufeff"):
            raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    elif isinstance(s, (bytes, bytearray)):
        s = s.decode(detect_encoding(s), "surrogatepass")
    else:
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    if cls is None and not options:
        return _default_decoder.decode(s)
    given = {key: value for key, value in options.items() if value is not None or key not in _HOOKS}
    return (cls or JSONDecoder)(**given).decode(s)


def load(fp: Any, *, cls: Any = None, **options: Any) -> Any:
    """The value of the document in a file, as `loads` would give it."""
    return loads(fp.read(), cls=cls, **options)
