"""Imports modules by name."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

__all__ = ["import_module", "invalidate_caches"]


def import_module(name: str, package: str | None = None) -> ModuleType:
    """Imports a module. A name that starts with dots is relative to the package."""
    rest = name.lstrip(".")
    level = len(name) - len(rest)
    if level:
        if not package:
            raise TypeError(
                f"the 'package' argument is required to perform a relative import for {name!r}"
            )
        parts = package.rsplit(".", level - 1)
        if len(parts) < level:
            raise ImportError("attempted relative import beyond top-level package")
        name = f"{parts[0]}.{rest}" if rest else parts[0]
    elif not name:
        raise ValueError("Empty module name")
    __import__(name)
    return sys.modules[name]


def invalidate_caches() -> None:
    """Does nothing, as the contents of folders are not cached."""
