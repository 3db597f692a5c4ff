"""POSIX paths, as strings or as bytes."""

import _os
from _os import fspath as _fspath
from _os import mode_of as _mode_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

curdir, pardir, extsep, sep, pathsep, altsep = ".", "..", ".", "/", ":", None
defpath, devnull = "/bin:/usr/bin", "/dev/null"
supports_unicode_filenames = False
ALLOW_MISSING, ALL_BUT_LAST = object(), object()


def _slash(path: object) -> Any:
    return "/" if isinstance(path, str) else b"/"


def _as_text(function: Any, *paths: Any, **options: Any) -> Any:
    """Applies a function for strings to bytes."""
    if not all(isinstance(path, bytes) for path in paths):
        raise TypeError("Can't mix strings and bytes in path components")
    texts = [path.decode("utf-8", "surrogateescape") for path in paths]
    return function(*texts, **options).encode("utf-8", "surrogateescape")


def normcase(s: Any, /) -> Any:
    return _fspath(s)


def isabs(s: Any, /) -> bool:
    s = _fspath(s)
    return bool(s.startswith(_slash(s)))


def join(a: Any, /, *more: Any) -> Any:
    path = _fspath(a)
    slash = _slash(path)
    for part in more:
        if type(part) is not type(slash):
            if not isinstance(part, (str, bytes)) and not hasattr(part, "__fspath__"):
                raise TypeError(
                    "join() argument must be str, bytes, or os.PathLike object, "
                    f"not {type(part).__name__!r}"
                )
            part = _fspath(part)
            if not isinstance(part, type(slash)):
                raise TypeError("Can't mix strings and bytes in path components")
        if not path or part.startswith(slash):
            path = part
        else:
            path += part if path.endswith(slash) else slash + part
    return path


def split(p: Any, /) -> tuple[Any, Any]:
    p = _fspath(p)
    slash = _slash(p)
    head, found, tail = p.rpartition(slash)
    return head.rstrip(slash) or head + found, tail


def basename(p: Any, /) -> Any:
    p = _fspath(p)
    return p[p.rfind(_slash(p)) + 1 :]


def dirname(p: Any, /) -> Any:
    return split(p)[0]


def splitext(p: Any, /) -> tuple[Any, Any]:
    p = _fspath(p)
    dot = "." if isinstance(p, str) else b"."
    start, at = p.rfind(_slash(p)) + 1, p.rfind(dot)
    return (p[:at], p[at:]) if at > start and p[start:at].strip(dot) else (p, p[:0])


def splitdrive(p: Any, /) -> tuple[Any, Any]:
    p = _fspath(p)
    return p[:0], p


def splitroot(p: Any, /) -> tuple[Any, Any, Any]:
    p = _fspath(p)
    slashes = len(p) - len(p.lstrip(_slash(p)))
    size = 1 if slashes > 2 else slashes
    return p[:0], p[:size], p[size:]


def normpath(path: Any) -> Any:
    path = _fspath(path)
    return _as_text(normpath, path) if isinstance(path, bytes) else _os._normalise(path)


def abspath(path: Any) -> Any:
    path = _fspath(path)
    if isinstance(path, bytes):
        return _as_text(abspath, path)
    return normpath(path if path.startswith("/") else join(_os.getcwd(), path))


def realpath(filename: Any, /, *, strict: object = False) -> Any:
    filename = _fspath(filename)
    if isinstance(filename, bytes):
        return _as_text(realpath, filename, strict=strict)
    done = "" if filename.startswith("/") else _os.getcwd().rstrip("/")
    # A tuple marks the end of what a link stands for.
    waiting: list[Any] = filename.split("/")[::-1]
    links: dict[str, str | None] = {}
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple):
            links[part[0]] = done
        elif part == "..":
            done = done.rpartition("/")[0]
        elif part not in ("", "."):
            here = f"{done}/{part}"
            if strict:
                _check(here, strict, [each for each in waiting if isinstance(each, str)])
            if here in links:
                known = links[here]
                done = here if known is None else known
            elif islink(here):
                target = _os.readlink(here)
                links[here] = None
                waiting += [(here,), *target.split("/")[::-1]]
                if target.startswith("/"):
                    done = ""
            else:
                done = here
    return done or "/"


def _check(path: str, strict: object, rest: list[str]) -> None:
    try:
        _os.status(path, False)
        _os.status(path + "/" if rest else path, True)
    except FileNotFoundError:
        may_lack = strict is ALLOW_MISSING or strict is ALL_BUT_LAST and not any(rest)
        if not may_lack and not islink(path):
            raise


def _names(path: str) -> list[str]:
    return [name for name in path.split("/") if name and name != "."]


def _shared(sequences: Any) -> Any:
    low, high = min(sequences), max(sequences)
    return low[: next((at for at, item in enumerate(low) if item != high[at]), len(low))]


def relpath(path: Any, start: Any = None) -> Any:
    path = _fspath(path)
    if not path:
        raise ValueError("no path specified")
    start = path[:0] if start is None else _fspath(start)
    if isinstance(path, bytes) or isinstance(start, bytes):
        return _as_text(relpath, path, start)
    target, origin = _names(abspath(path)), _names(abspath(start))
    shared = len(_shared([target, origin]))
    return "/".join([".."] * (len(origin) - shared) + target[shared:]) or "."


def commonprefix(m: Any, /) -> Any:
    if not m:
        return ""
    return _shared([each if isinstance(each, (list, tuple)) else _fspath(each) for each in m])


def commonpath(paths: Any) -> Any:
    paths = [_fspath(path) for path in paths]
    if not paths:
        raise ValueError("commonpath() arg is an empty sequence")
    if any(isinstance(path, bytes) for path in paths):
        return _as_text(lambda *texts: commonpath(texts), *paths)
    if len({isabs(path) for path in paths}) > 1:
        raise ValueError("Can't mix absolute and relative paths")
    return "/" * isabs(paths[0]) + "/".join(_shared([_names(path) for path in paths]))


def _account(file: str, column: int, value: str) -> list[str] | None:
    """The first line of a file like /etc/passwd that has `value` in this column."""
    if not isfile(file):
        return None
    with open(file, errors="surrogateescape") as lines:
        rows = [line.split(":") for line in lines]
    return next((row for row in rows if row[column : column + 1] == [value]), None)


def expanduser(path: Any) -> Any:
    from . import getenv

    path = _fspath(path)
    if isinstance(path, bytes):
        return _as_text(expanduser, path)
    if not path.startswith("~"):
        return path
    user, slash, rest = path[1:].partition("/")
    home = None if user else getenv("HOME")
    if home is None:
        row = _account("/etc/passwd", 0 if user else 2, user or str(_os.getuid()))
        if row is None:
            return path
        home = row[5]
    return home.rstrip("/") + slash + rest or "/"


def expandvars(path: Any) -> Any:
    from . import getenv

    path = _fspath(path)
    if isinstance(path, bytes):
        return _as_text(expandvars, path)
    out, done = "", 0
    while (start := path.find("$", done)) >= 0:
        end = start + 1
        if path.startswith("{", end) and (close := path.find("}", end)) >= 0:
            name, end = path[end + 1 : close], close + 1
        else:
            while (letter := path[end : end + 1]).isascii() and letter.isalnum() or letter == "_":
                end += 1
            name = path[start + 1 : end]
        out += path[done:start] + getenv(name, path[start:end])
        done = end
    return out + path[done:]


def _kind(path: Any, follow: bool) -> int:
    if not isinstance(path, int):
        return _mode_of(path, follow) >> 12
    try:
        return _os.status(path, follow)[0] >> 12
    except OSError:
        return 0


def exists(path: Any) -> bool:
    return _kind(path, True) != 0


def lexists(path: Any) -> bool:
    return _kind(path, False) != 0


def isdir(s: Any) -> bool:
    return _kind(s, True) == 0o04


def isfile(path: Any) -> bool:
    return _kind(path, True) == 0o10


def islink(path: Any) -> bool:
    return _kind(path, False) == 0o12


def isjunction(path: Any) -> bool:
    _fspath(path)
    return False


isdevdrive = isjunction


def ismount(path: Any) -> bool:
    if _kind(path, False) != 0o04:
        return False
    real = realpath(path)
    own, above = _os.status(real, False), _os.status(dirname(real), False)
    return own[2] != above[2] or own[1] == above[1]


def getsize(filename: Any, /) -> int:
    return _os.status(filename, True)[6]


def _time(filename: Any, index: int) -> float:
    fields = _os.status(filename, True)
    return fields[10 + index] + fields[13 + index] * 1e-9


def getatime(filename: Any, /) -> float:
    return _time(filename, 0)


def getmtime(filename: Any, /) -> float:
    return _time(filename, 1)


def getctime(filename: Any, /) -> float:
    return _time(filename, 2)


def samestat(s1: Any, s2: Any, /) -> bool:
    return bool(s1.st_ino == s2.st_ino and s1.st_dev == s2.st_dev)


def samefile(f1: Any, f2: Any, /) -> bool:
    return _os.status(f1, True)[1:3] == _os.status(f2, True)[1:3]


sameopenfile = samefile
