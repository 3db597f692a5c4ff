import errno
import os
import stat


def attempt(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


os.makedirs("a/b/c")
os.makedirs("a/b", exist_ok=True)
fd = os.open("a/f", os.O_RDWR | os.O_CREAT, 0o600)
print(os.write(fd, b"hello"), os.lseek(fd, 1, 0), os.read(fd, 3), os.fstat(fd).st_size)
os.fdopen(fd).close()
os.symlink("b/c", "a/l")
os.symlink("loop", "a/loop")
os.utime("a/f", (1, 2.5))
status = os.stat("a/f")
print(stat.filemode(status.st_mode), status.st_mtime, status.st_mtime_ns, status[stat.ST_MTIME], len(status))
print(sorted((top, sorted(folders), sorted(files)) for top, folders, files in os.walk("a")))
print([top for top, _, _ in os.walk("a/b", False)], sorted(os.listdir(b"a")), os.readlink("a/l"))
with os.scandir("a/b") as entries:
    print([(entry, entry.path, entry.is_dir(), isinstance(entry, os.PathLike)) for entry in entries])
print([os.path.relpath(os.path.realpath(path)) for path in ("a/l/..", "a/loop/x", "a/none/../f")])
attempt(
    lambda: os.close(fd), lambda: os.mkdir("a"), lambda: os.rmdir("a"), lambda: os.rename("x", "y"),
    lambda: os.listdir("a/f"), lambda: os.stat("x"), lambda: os.fspath(1), lambda: os.makedirs("a/f/g"),
)
os.renames("a/f", "x/y/z")
os.removedirs("a/b/c")
print(sorted(os.listdir("a")), os.path.isfile("x/y/z"), os.path.exists("a/l"), os.path.lexists("a/l"))
os.environ["HOME"] = "/home/me"
print(os.getenv("HOME"), os.path.expanduser("~/x"), os.path.expandvars("$HOME/${HOME}$NONE$"))
attempt(lambda: os.environ["NONE"], lambda: os.environ.update(A=1), lambda: os.environ.pop("HOME"))
print(errno.errorcode[errno.ENOENT], os.strerror(errno.EACCES), len(os.urandom(3)))
