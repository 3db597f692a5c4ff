def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


with open("notes.txt", "w", encoding="utf-8") as file:
    print(file.write("é one\n"), file.name, file.mode)
    print("two", 2, file=file)
with open("notes.txt", "ab") as file:
    file.write(b"three\r\nfour")
with open("notes.txt", encoding="utf-8") as file:
    print([file.readline(), file.read(2)], list(file), repr(file.read()))
    misuse(lambda: file.write("x"))
attempt(lambda: file.read())
with open("notes.txt", "rb") as file:
    print(file.read(3), file.tell(), file.seek(-4, 2), file.read())
with open("notes.txt", encoding="latin-1", newline="") as file:
    print(file.readlines())
attempt(lambda: open("missing.txt"))
attempt(lambda: open("notes.txt", "x"))
attempt(lambda: open("."))
misuse(lambda: open("notes.txt", "q"))
misuse(lambda: open("notes.txt", "rb", encoding="utf-8"))
misuse(lambda: open(None))
