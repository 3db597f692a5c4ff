from pathlib import Path, PurePath


def attempt(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


for text in "", "/", "//a/./b.tar.gz", "a/../.rc", "x.":
    path = PurePath(text)
    print(repr(path), path.parts, path.parent, list(path.parents), path.stem, path.suffix, path.suffixes)
path = PurePath("/a/b/c.py")
attempt(
    lambda: "x" / path / "y", lambda: path.with_suffix(""), lambda: path.with_suffix("x"), lambda: path / 1,
    lambda: path.with_stem("d"), lambda: path.with_name("a/b"), lambda: path.relative_to("/a"),
    lambda: path.relative_to("/b"), lambda: path.relative_to("/a/x", walk_up=True), lambda: PurePath(1),
    lambda: sorted([PurePath("a-b"), PurePath("a/b")]), lambda: Path("/a b/é").as_uri(),
    lambda: Path.from_uri("file:///a%20b"),
)
for pattern in "*.py", "b/?.[a-p]y", "/*.py", "/a/**", "**/*.py", "/*/*/[!c].py", "/a/b/c.py/**", "*/a/b/c.py":
    print(pattern, path.match(pattern), path.full_match(pattern))
root = Path("top")
(root / "x/y").mkdir(parents=True)
print((root / "a.txt").write_text("é"), (root / "x/b.txt").write_bytes(b"12"), (root / "x/y/.c").touch())
(root / "link").symlink_to("x")
for pattern in "*", "*/", "**", "**/", "**/*.txt", "*/*.txt", "x/y/.c", "none/**", "x/../a*":
    print(pattern, sorted(map(str, root.glob(pattern))))
print(sorted(root.rglob("*.txt")), sorted((top, sorted(a), sorted(b)) for top, a, b in root.walk()))
print((root / "x").copy("copy").move("moved"), sorted(Path("moved").iterdir()), Path("moved/b.txt").read_text())
attempt(root.mkdir, root.read_text, Path("none").unlink, Path("none").stat, (root / "link").readlink)
print((root / "link").resolve().relative_to(Path.cwd()), (root / "a.txt").rename("b").stat().st_size)
