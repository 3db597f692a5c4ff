"""The parts of `os` that describe files: `stat`, `scandir` and `walk`."""

import _os

from _structs import Struct

from .path import isdir, isfile, islink, join

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class stat_result(tuple):  # type: ignore[type-arg]
    """As a tuple it has its times in whole seconds."""

    __module__ = "os"
    _more: tuple[int, ...] = (0,) * 6

    def __repr__(self) -> str:
        fields = ", ".join([f"st_{name}={value}" for name, value in zip(_FIELDS, self)])
        return f"os.stat_result({fields})"


def _add_fields() -> None:
    def add(name: str, getter: Any) -> None:
        setattr(stat_result, "st_" + name, property(getter))

    for index, name in enumerate(_FIELDS[:7]):
        add(name, lambda self, at=index: self[at])
    for index, name in enumerate(("blksize", "blocks", "rdev")):
        add(name, lambda self, at=index: self._more[at])
    for index, name in enumerate(_FIELDS[7:]):
        add(name, lambda self, at=index: self[7 + at] + self._more[3 + at] * 1e-9)
        add(name + "_ns", lambda self, at=index: self[7 + at] * 10**9 + self._more[3 + at])


_FIELDS = ("mode", "ino", "dev", "nlink", "uid", "gid", "size", "atime", "mtime", "ctime")
_add_fields()


def stat(path: Any, *, follow_symlinks: bool = True) -> Any:
    fields = _os.status(path, follow_symlinks)
    result = stat_result(fields[:7] + fields[10:13])
    result._more = fields[7:10] + fields[13:]
    return result


def lstat(path: Any) -> Any:
    return stat(path, follow_symlinks=False)


def fstat(fd: int) -> Any:
    return stat(range(fd).stop)


class terminal_size(Struct):
    __module__ = "os"
    __slots__ = ()
    __match_args__ = ("columns", "lines")


def get_terminal_size(fd: int = 1, /) -> terminal_size:
    return terminal_size(_os.window_size(fd))


class DirEntry:
    __module__ = "posix"
    __slots__ = ("name", "path")

    def __init__(self, name: Any, path: Any) -> None:
        self.name = name
        self.path = path

    def __fspath__(self) -> Any:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return isdir(self.path) and (follow_symlinks or not islink(self.path))

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return isfile(self.path) and (follow_symlinks or not islink(self.path))

    def is_symlink(self) -> bool:
        return islink(self.path)

    def is_junction(self) -> bool:
        return False

    def inode(self) -> int:
        return _os.status(self.path, False)[1]

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        return stat(self.path, follow_symlinks=follow_symlinks)


class ScandirIterator:
    __module__ = "posix"

    def __init__(self, folder: Any) -> None:
        self._names = iter(_os.names_in(folder))
        self._prefix = join(folder, folder[:0])

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> DirEntry:
        name = next(self._names)
        return DirEntry(name, self._prefix + name)

    def close(self) -> None:
        self._names = iter(())

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


def scandir(path: Any = None) -> ScandirIterator:
    return ScandirIterator("." if path is None else _os.fspath(path))


def walk(
    top: Any, topdown: bool = True, onerror: Any = None, followlinks: bool = False
) -> Iterator[tuple[Any, list[Any], list[Any]]]:
    # A tuple is a folder whose children are done.
    waiting = [_os.fspath(top)]
    while waiting:
        folder = waiting.pop()
        if isinstance(folder, tuple):
            yield folder
            continue
        try:
            names = _os.names_in(folder)
        except OSError as error:
            if onerror is not None:
                onerror(error)
            continue
        prefix = join(folder, folder[:0])
        folders: list[Any] = []
        files: list[Any] = []
        for name in names:
            (folders if isdir(prefix + name) else files).append(name)
        if topdown:
            yield folder, folders, files
        else:
            waiting.append((folder, folders, files))
        children = [join(folder, name) for name in reversed(folders)]
        waiting += [child for child in children if followlinks or not islink(child)]
