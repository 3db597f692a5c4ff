import io


def attempt(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


with open("a", "w") as file:
    print(file, file.buffer, file.buffer.raw, file.write("één\ntwo\r\nthree\rfour"), file.tell())
    print(1, 2.5, "x", sep="-", file=file)
    attempt(file.read, lambda: file.write(b"x"), lambda: file.write("\ud800"), file.buffer.read)
attempt(file.read, file.flush, file.__enter__, lambda: file.buffer.write(b""), file.close)
for newline in None, "", "\n", "\r", "\r\n":
    with open("a", newline=newline) as file:
        print(list(file), file.newlines, file.seek(0), file.read(2), file.readline(3), file.tell())
        print([file.read(4), file.readlines(2), file.read(), file.read(1)])
for encoding in "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "latin-1":
    for mode in "wa":
        with open("b", mode, encoding=encoding, errors="replace", newline="\r\n") as file:
            file.writelines(["é😀\n", "ਊ"])
    with open("b", encoding=encoding) as file:
        print(open("b", "rb").read(), [file.read(2), file.readline(), *file], file.seek(0), file.read(1))
with open("c", "w+b") as file:
    print(file, file.write(b"one\ntwo\nthree"), file.seek(0), file.readline(), file.tell())
    print(file.write(b"TWO"), file.read(2), file.seek(-3, 1), file.peek()[:1], file.truncate())
    target = bytearray(4)
    print(file.seek(1), file.readinto(target), target, file.read1(), file.seek(0, 2))
    attempt(lambda: file.readinto(b"x"), lambda: file.seek(0, 7), lambda: file.read(-2))
with open("c", "ab", 0) as file:
    print(file, file.tell(), file.write(b"\xff!"))
    attempt(file.read)
attempt(lambda: open("c").read(), lambda: open("c", errors="replace").readlines())
with open("c", errors="backslashreplace") as file:
    print(list(iter(lambda: file.read(3), "")))
    attempt(lambda: file.seek(-1), lambda: file.seek(1, 1), lambda: file.write(""))
with open("long", "w", newline="") as file:
    file.write("x" * 8191 + "\r\n" + "é" * 9000 + "\r")
print([len(line) for line in open("long")])
for arguments in [
    ("none",), ("a", "x"), (".",), (".", "w"), ("a", "rw"), ("a", "rr"), ("a", ""), ("a", "tb"), (1.5,),
    ("a\0",), ("a", "r", 0), ("a", "rb", 1, "ascii"), ("a", "r", -1, "nope"), (-1,), (999,),
    ("a", "r", -1, None, None, "x"), (b"none",),
]:
    attempt(lambda: open(*arguments))
print(issubclass(io.UnsupportedOperation, ValueError), isinstance(file, io.TextIOBase), io.open is open)
