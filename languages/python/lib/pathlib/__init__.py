"""POSIX paths as objects."""

import os

import _os

from ._pure import PurePath, PurePosixPath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = [
    "Path", "PosixPath", "PurePath", "PurePosixPath", "PureWindowsPath", "UnsupportedOperation",
    "WindowsPath",
]


class UnsupportedOperation(NotImplementedError):
    pass


def _names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder or ".")
    except OSError:
        return []


def _below(folder: str, follows: bool, wants_files: bool) -> Iterator[str]:
    """`folder` and all in it. Unless files are wanted, each ends in a slash or is empty."""
    yield folder
    waiting = [folder]
    while waiting:
        folder = waiting.pop()
        for name in _names_in(folder):
            path = folder + name
            if _os.mode_of(path, follows) >> 12 == 0o04:
                waiting.append(path + "/")
                yield path + "/"
            elif wants_files:
                yield path


def _select(folder: str, pattern: list[str], case: bool | None, follows: bool) -> Iterator[str]:
    """`folder` ends in a slash or is empty. An empty last part of `pattern` wants a folder."""
    from ._patterns import is_pattern, name_test

    first, *rest = pattern
    found: Any
    if first == "**":
        found = _below(folder, follows, not rest) if os.path.isdir(folder or ".") else ()
    else:
        if first not in ("", "..") and (is_pattern(first) or case is not None):
            names: Any = filter(name_test(first, case), _names_in(folder))
        else:
            names = [first] if os.path.lexists(folder + first or ".") else []
        found = (folder + name + ("/" if rest else "") for name in names)
    for path in found:
        if rest:
            yield from _select(path, rest, case, follows)
        else:
            yield path


class Path(PurePath):
    __slots__ = ()

    def __new__(cls, *args: Any, **options: Any) -> Any:
        return object.__new__(PosixPath if cls is Path else cls)

    @classmethod
    def cwd(cls) -> Any:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Any:
        return cls("~").expanduser()

    @classmethod
    def from_uri(cls, uri: str) -> Any:
        if not uri.startswith("file:"):
            raise ValueError(f"URI does not start with 'file:': {uri!r}")
        path = uri[5:].partition("#")[0].partition("?")[0]
        if path.startswith("//"):
            host, slash, path = path[2:].partition("/")
            if host not in ("", "localhost"):
                raise ValueError("file:// scheme is supported only on localhost")
            path = slash + path
        if not path.startswith("/"):
            raise ValueError(f"URI is not absolute: {uri!r}")
        plain, *escaped = os.fsencode(path).split(b"%")
        for part in escaped:
            is_code = len(part) >= 2 and not part[:2].strip(b"0123456789abcdefABCDEF")
            plain += bytes([int(part[:2], 16)]) + part[2:] if is_code else b"%" + part
        return cls(os.fsdecode(plain))

    def absolute(self) -> Any:
        return self if self._root else self.with_segments(os.getcwd(), self)

    def resolve(self, strict: bool = False) -> Any:
        return self.with_segments(os.path.realpath(self, strict=strict))

    def expanduser(self) -> Any:
        if not self._text.startswith("~"):
            return self
        path = os.path.expanduser(self)
        if path.startswith("~"):
            raise RuntimeError("Could not determine home directory.")
        return self.with_segments(path)

    def readlink(self) -> Any:
        return self.with_segments(os.readlink(self))

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self, follow_symlinks=follow_symlinks)

    def lstat(self) -> os.stat_result:
        return os.lstat(self)

    def _kind(self, follows: bool = True) -> int:
        return _os.mode_of(self._text, follows) >> 12

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) != 0

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == 0o04

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == 0o10

    def is_symlink(self) -> bool:
        return self._kind(False) == 0o12

    def is_fifo(self) -> bool:
        return self._kind() == 0o01

    def is_char_device(self) -> bool:
        return self._kind() == 0o02

    def is_block_device(self) -> bool:
        return self._kind() == 0o06

    def is_socket(self) -> bool:
        return self._kind() == 0o14

    def is_junction(self) -> bool:
        return False

    def is_mount(self) -> bool:
        return os.path.ismount(self)

    def samefile(self, other_path: Any) -> bool:
        return os.path.samefile(self, other_path)

    def open(
        self,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
    ) -> Any:
        return open(self, mode, buffering, encoding, errors, newline)

    def read_bytes(self) -> Any:
        with self.open("rb", 0) as file:
            return file.read()

    def read_text(self, encoding: Any = None, errors: Any = None, newline: Any = None) -> Any:
        with self.open("r", -1, encoding, errors, newline) as file:
            return file.read()

    def write_bytes(self, data: Any) -> Any:
        with memoryview(data) as view, self.open("wb") as file:
            return file.write(view)

    def write_text(
        self, data: str, encoding: Any = None, errors: Any = None, newline: Any = None
    ) -> Any:
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with self.open("w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def iterdir(self) -> Iterator[Any]:
        return (self / name for name in os.listdir(self))

    def glob(
        self, pattern: Any, *, case_sensitive: bool | None = None, recurse_symlinks: bool = False
    ) -> Iterator[Any]:
        text = os.fspath(pattern)
        parts = [*PurePath(text)._names]
        if text.startswith("/"):
            raise NotImplementedError("Non-relative patterns are unsupported")
        if not parts:
            raise ValueError(f"Unacceptable pattern: {text!r}")
        if text.endswith("/"):
            parts.append("")
        found: Any = _select(os.path.join(self, ""), parts, case_sensitive, recurse_symlinks)
        return map(self.with_segments, dict.fromkeys(found) if parts.count("**") > 1 else found)

    def rglob(self, pattern: Any, **options: Any) -> Iterator[Any]:
        return self.glob(os.path.join("**", pattern), **options)

    def walk(
        self, top_down: bool = True, on_error: Any = None, follow_symlinks: bool = False
    ) -> Iterator[tuple[Any, list[str], list[str]]]:
        for name, folders, files in os.walk(self, top_down, on_error, follow_symlinks):
            folder = self.with_segments(name)
            # Unlike `os.walk`, this counts a link that it does not follow as a file.
            if not follow_symlinks:
                links = [each for each in folders if (folder / each).is_symlink()]
                folders[:] = [each for each in folders if each not in links]
                files += links
            yield folder, folders, files

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        if exist_ok and self.exists():
            os.utime(self)
        else:
            os.close(os.open(self, os.O_CREAT | os.O_WRONLY | (0 if exist_ok else os.O_EXCL), mode))

    def mkdir(
        self,
        mode: int = 0o777,
        parents: bool = False,
        exist_ok: bool = False,
        *,
        parent_mode: int | None = None,
    ) -> None:
        if parents and self._names and not self.parent.exists():
            above = 0o777 if parent_mode is None else parent_mode
            self.parent.mkdir(above, True, True, parent_mode=parent_mode)
        try:
            os.mkdir(self, mode)
        except OSError:
            if not (exist_ok and self.is_dir()):
                raise

    def chmod(self, mode: int) -> None:
        os.chmod(self, mode)

    def unlink(self, missing_ok: bool = False) -> None:
        try:
            os.unlink(self)
        except FileNotFoundError:
            if not missing_ok:
                raise

    def rmdir(self) -> None:
        os.rmdir(self)

    def rename(self, target: Any) -> Any:
        os.rename(self, target)
        return self._coerce(target)

    replace = rename

    def symlink_to(self, target: Any, target_is_directory: bool = False) -> None:
        os.symlink(target, self)

    def hardlink_to(self, target: Any) -> None:
        os.link(target, self)

    def _other(self, target: Any) -> Any:
        other = self._coerce(target)
        if other.is_relative_to(self) or other.exists() and self.samefile(other):
            problem = "path is a parent of target path"
            if other == self or not other.is_relative_to(self):
                problem = f"and target are the same {'path' if other == self else 'file'}"
            raise OSError(22, f"Source {problem}", str(self), None, str(other))
        return other

    def copy(
        self, target: Any, *, follow_symlinks: bool = True, preserve_metadata: bool = False
    ) -> Any:
        other, status = self._other(target), self.stat(follow_symlinks=follow_symlinks)
        if not follow_symlinks and self.is_symlink():
            other.symlink_to(self.readlink())
            return other
        if self.is_dir():
            other.mkdir()
            for child in self.iterdir():
                child.copy_into(
                    other, follow_symlinks=follow_symlinks, preserve_metadata=preserve_metadata
                )
        else:
            with self.open("rb") as source, other.open("wb") as copy:
                copy.writelines(iter(lambda: source.read(1 << 20), b""))
        if preserve_metadata:
            os.utime(other, ns=(status.st_atime_ns, status.st_mtime_ns))
            other.chmod(status.st_mode & 0o7777)
        return other

    def copy_into(self, target_dir: Any, **options: bool) -> Any:
        return self.copy(self._coerce(target_dir) / self.name, **options)

    def _delete(self) -> None:
        if not self.is_dir(follow_symlinks=False):
            return self.unlink()
        for child in self.iterdir():
            child._delete()
        return self.rmdir()

    def move(self, target: Any) -> Any:
        from errno import EXDEV

        try:
            return self.replace(self._other(target))
        except OSError as error:
            if error.errno != EXDEV:
                raise
        other = self.copy(target, follow_symlinks=False, preserve_metadata=True)
        self._delete()
        return other

    def move_into(self, target_dir: Any) -> Any:
        return self.move(self._coerce(target_dir) / self.name)


class PosixPath(Path, PurePosixPath):
    __slots__ = ()


class PureWindowsPath(PurePath):
    __slots__ = ()

    def __new__(cls, *args: Any, **options: Any) -> Any:
        raise UnsupportedOperation("twpy does not include Windows paths")


class WindowsPath(Path, PureWindowsPath):
    __slots__ = ()

    def __new__(cls, *args: Any, **options: Any) -> Any:
        raise UnsupportedOperation(f"cannot instantiate {cls.__name__!r} on your system")
