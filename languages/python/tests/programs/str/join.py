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


print(
    [
        "-".join([]),
        "-".join(["a"]),
        "-".join("abc"),
        "".join(("é", "😀")),
        "→".join(["", "", ""]),
    ]
)
print(
    ", ".join({"b": 1, "a": 2}),
    "+".join(str(n) for n in range(4)),
    str.join("/", ["a", "b"]),
)
attempt(lambda: ",".join([1, 2]))
attempt(lambda: ",".join(["a", None]))
attempt(lambda: ",".join(["a", b"b"]))
attempt(lambda: ",".join(5))
attempt(lambda: ",".join(str(1 // n) for n in (1, 0)))
misuse(lambda: ",".join("a", "b"))
