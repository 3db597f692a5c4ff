"""Template strings."""

from _templates import Interpolation, Template

__all__ = ["Interpolation", "Template", "convert"]


def convert(obj: object, /, conversion: str | None) -> object:
    """Applies a conversion as an f-string does."""
    if conversion is None:
        return obj
    if conversion not in ("r", "s", "a"):
        raise ValueError(f"invalid conversion specifier: {conversion}")
    return repr(obj) if conversion == "r" else str(obj) if conversion == "s" else ascii(obj)
