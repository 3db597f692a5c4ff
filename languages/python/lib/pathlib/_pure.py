"""Paths as values, without a file system."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _segment(segment: Any) -> str:
    path = os.fspath(segment) if hasattr(segment, "__fspath__") else segment
    if not isinstance(path, str):
        raise TypeError(
            "argument should be a str or an os.PathLike object where __fspath__ returns a str, "
            f"not {type(path).__name__!r}"
        )
    return path


class PurePath:
    __module__ = "pathlib"
    __slots__ = ("_names", "_root", "_text")
    parser = os.path
    drive = ""
    _names: list[str]
    _root: str

    def __new__(cls, *args: Any, **options: Any) -> Any:
        return object.__new__(PurePosixPath if cls is PurePath else cls)

    def __init__(self, *args: Any) -> None:
        root = ""
        names: list[str] = []
        for segment in args:
            if isinstance(segment, PurePath):
                if segment._root:
                    root, names = segment._root, []
                names += segment._names
                continue
            text = segment if type(segment) is str else _segment(segment)
            if text.startswith("/"):
                root, names = os.path.splitroot(text)[1], []
            names += [name for name in text.split("/") if name and name != "."]
        self._root = root
        self._names = names
        self._text = root + "/".join(names) or "."

    def with_segments(self, *pathsegments: Any) -> Any:
        return type(self)(*pathsegments)

    def _with_names(self, names: list[str]) -> Any:
        text = self._root + "/".join(names)
        if type(self).__module__ != "pathlib":
            return self.with_segments(text)
        # No subclass has a say, so nothing needs parsing again.
        path = object.__new__(type(self))
        path._root, path._names, path._text = self._root, names, text or "."
        return path

    def _coerce(self, other: Any) -> Any:
        return other if isinstance(other, PurePath) else self.with_segments(other)

    def __str__(self) -> str:
        return self._text

    def __fspath__(self) -> str:
        return str(self)

    def as_posix(self) -> str:
        return str(self)

    def __bytes__(self) -> bytes:
        return os.fsencode(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_posix()!r})"

    def __reduce__(self) -> Any:
        return type(self), (self._text,)

    def __hash__(self) -> int:
        return hash(self._text)

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, PurePath) else NotImplemented

    def _key(self) -> list[str]:
        return self._text.split("/")

    def __lt__(self, other: object) -> bool:
        return self._key() < other._key() if isinstance(other, PurePath) else NotImplemented

    def __le__(self, other: object) -> bool:
        return self._key() <= other._key() if isinstance(other, PurePath) else NotImplemented

    def __gt__(self, other: object) -> bool:
        return self._key() > other._key() if isinstance(other, PurePath) else NotImplemented

    def __ge__(self, other: object) -> bool:
        return self._key() >= other._key() if isinstance(other, PurePath) else NotImplemented

    def joinpath(self, *pathsegments: Any) -> Any:
        return self.with_segments(self, *pathsegments)

    def __truediv__(self, key: Any) -> Any:
        try:
            return self.with_segments(self, key)
        except TypeError:
            return NotImplemented

    def __rtruediv__(self, key: Any) -> Any:
        try:
            return self.with_segments(key, self)
        except TypeError:
            return NotImplemented

    @property
    def root(self) -> str:
        return self._root

    anchor = root

    @property
    def parts(self) -> tuple[str, ...]:
        return (self._root, *self._names) if self._root else tuple(self._names)

    @property
    def parent(self) -> Any:
        return self._with_names(self._names[:-1]) if self._names else self

    @property
    def parents(self) -> tuple[Any, ...]:
        names = self._names
        return tuple([self._with_names(names[:count]) for count in reversed(range(len(names)))])

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @property
    def suffix(self) -> str:
        _, dot, last = self.name.lstrip(".").rpartition(".")
        return dot and dot + last

    @property
    def suffixes(self) -> list[str]:
        return ["." + each for each in self.name.lstrip(".").split(".")[1:]]

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    def with_name(self, name: str) -> Any:
        if not name or "/" in name or name == ".":
            raise ValueError(f"Invalid name {name!r}")
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        return self._with_names([*self._names[:-1], name])

    def with_stem(self, stem: str) -> Any:
        if self.suffix and not stem:
            raise ValueError(f"{self!r} has a non-empty suffix")
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Any:
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        if suffix and not suffix.startswith("."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return bool(self._root)

    def is_relative_to(self, other: Any) -> bool:
        base = self._coerce(other)
        return bool(self._root == base._root and self._names[: len(base._names)] == base._names)

    def relative_to(self, other: Any, *, walk_up: bool = False) -> Any:
        base = self._coerce(other)
        if not walk_up and not self.is_relative_to(base):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(base)!r}")
        if self._root != base._root:
            raise ValueError(f"{str(self)!r} and {str(base)!r} have different anchors")
        shared = len(os.path.commonprefix([self._names, base._names]))
        if ".." in base._names[shared:]:
            raise ValueError(f"'..' segment in {str(base)!r} cannot be walked")
        return self.with_segments(*[".."] * (len(base._names) - shared), *self._names[shared:])

    def as_uri(self) -> str:
        if not self._root:
            raise ValueError("relative paths can't be expressed as file URIs")
        plain = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/_.-~"
        quoted = [chr(byte) if byte in plain else f"%{byte:02X}" for byte in bytes(self)]
        return "file://" + "".join(quoted)

    def match(self, path_pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        from ._patterns import part_matches

        pattern, parts = self._coerce(path_pattern).parts, self.parts
        if not pattern:
            raise ValueError("empty pattern")
        pairs = zip(reversed(pattern), reversed(parts))
        return len(pattern) <= len(parts) and all(
            part_matches(one, part, case_sensitive) for one, part in pairs
        )

    def full_match(self, pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        from ._patterns import path_matches

        return path_matches(self._coerce(pattern).parts, self.parts, case_sensitive)


class PurePosixPath(PurePath):
    __module__ = "pathlib"
    __slots__ = ()
