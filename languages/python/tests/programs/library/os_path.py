from os import path


def attempt(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


for text in "", "/", "//a//b/", "///a/../..", "a/./b/../c.tar.gz", "../.rc", "a.b/c", "..x.", b"/a/../b.c":
    print(path.split(text), path.splitext(text), path.splitroot(text), path.normpath(text), path.basename(text))
attempt(
    lambda: path.join("a", "", "b/", "c"), lambda: path.join("a", "/b", ""), lambda: path.join("a", b"b"),
    lambda: path.join("a", 1), lambda: path.relpath("/a/b", "/a/c/d"), lambda: path.relpath(""),
    lambda: path.commonpath(["/a/bc", "/a/bd"]), lambda: path.commonpath(["/a", "a"]),
    lambda: path.abspath(b"/a/../b"), lambda: path.exists("\0"), lambda: path.ismount("/"),
)
