"""Files, folders and the environment. The larger parts are loaded when they are first used."""

import _os  # noqa: I001
from _os import (  # noqa: F401
    O_APPEND, O_CLOEXEC, O_CREAT, O_DIRECTORY, O_EXCL, O_NOFOLLOW, O_RDONLY, O_RDWR, O_SYNC,
    O_TRUNC, O_WRONLY, _exit, access, chdir, chmod, close, cpu_count, fspath, fsync, ftruncate,
    getcwd, getegid, geteuid, getgid, getpid, getppid, getuid, isatty, link, lseek, mkdir, open,
    pipe, read, readlink, remove, rename, replace, rmdir, strerror, symlink, umask, unlink,
    urandom, write,
)

from . import path
from .path import altsep, curdir, defpath, devnull, extsep, pardir, pathsep, sep  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

name = "posix"
linesep = "\n"
error = OSError
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
EX_OK = 0
process_cpu_count = cpu_count

_variables = _os.environment()
_LATE = {
    "PathLike": "_abstract", "environ": "_abstract", "DirEntry": "_status", "fstat": "_status",
    "get_terminal_size": "_status", "lstat": "_status", "scandir": "_status", "stat": "_status",
    "stat_result": "_status", "terminal_size": "_status", "walk": "_status",
}


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return [each for each in globals() | _LATE if each[0] != "_"]
    if name not in _LATE:
        raise AttributeError(f"module 'os' has no attribute '{name}'")
    value = globals()[name] = getattr(__import__("os." + _LATE[name], fromlist=[name]), name)
    return value


def fsencode(filename: Any) -> bytes:
    plain = fspath(filename)
    return plain.encode("utf-8", "surrogateescape") if isinstance(plain, str) else plain


def fsdecode(filename: Any) -> str:
    plain = fspath(filename)
    return plain if isinstance(plain, str) else plain.decode("utf-8", "surrogateescape")


def getcwdb() -> bytes:
    return fsencode(getcwd())


def getenv(key: str, default: Any = None) -> Any:
    if not isinstance(key, str):
        raise TypeError(f"str expected, not {type(key).__name__}")
    return _variables.get(key, default)


def listdir(path: Any = None) -> list[Any]:
    return _os.names_in("." if path is None else fspath(path))


def fdopen(fd: int, *args: Any, **options: Any) -> Any:
    import io

    if not isinstance(fd, int):
        raise TypeError(f"invalid fd type ({type(fd)}, expected integer)")
    return io.open(fd, *args, **options)  # noqa: UP020


def truncate(path: Any, length: int) -> None:
    fd = path if isinstance(path, int) else open(path, O_WRONLY)
    try:
        ftruncate(fd, length)
    finally:
        if fd is not path:
            close(fd)


def utime(path: Any, times: Any = None, *, ns: Any = None, follow_symlinks: bool = True) -> None:
    if times is not None:
        if ns is not None:
            raise ValueError("utime: you may specify either 'times' or 'ns' but not both")
        if not isinstance(times, tuple) or len(times) != 2:
            raise TypeError("utime: 'times' must be either a tuple of two ints or None")
        ns = [int(time // 1) * 10**9 + int(time % 1 * 1e9) for time in times]
    accessed, modified = ns or (None, None)
    _os.set_times(path, accessed, modified, follow_symlinks)


def _parent(name: Any) -> Any:
    """The folder that holds `name`, or an empty path if it has no name of its own."""
    head, tail = path.split(name)
    if not tail:
        head, tail = path.split(head)
    return head if tail else tail


def makedirs(
    name: Any, mode: int = 0o777, exist_ok: bool = False, *, parent_mode: int | None = None
) -> None:
    missing = [name]
    while (parent := _parent(missing[-1])) and not path.exists(parent):
        missing.append(parent)
    for folder in missing[:0:-1]:
        try:
            mkdir(folder, 0o777 if parent_mode is None else parent_mode)
        except FileExistsError:
            pass
    if len(missing) > 1 and path.basename(name) in (".", b"."):
        return
    try:
        mkdir(name, mode)
    except OSError:
        if not (exist_ok and path.isdir(name)):
            raise


def _prune(folder: Any) -> None:
    try:
        while folder:
            rmdir(folder)
            folder = _parent(folder)
    except OSError:
        pass


def removedirs(name: Any) -> None:
    rmdir(name)
    _prune(_parent(name))


def renames(old: Any, new: Any) -> None:
    if parent := _parent(new):
        makedirs(parent, exist_ok=True)
    rename(old, new)
    _prune(_parent(old))
