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


text = "naïve.tar.gz"
print(
    text.startswith("naï"),
    text.startswith(("x", "n")),
    text.startswith(()),
    text.startswith("ve", 3),
)
print(
    text.endswith(".gz"),
    text.endswith("tar", 0, -3),
    text.endswith(("", "x")),
    text.endswith(text * 2),
)
print("abc".startswith("", 3), "abc".startswith("", 4), "abc".endswith("", 2, 1))
print(
    text.removeprefix("naï"),
    text.removesuffix(".gz"),
    text.removesuffix(""),
    text.removeprefix("x"),
)
print(["aaa".removeprefix("a"), "aaa".removesuffix("aaa")])
attempt(lambda: text.startswith(["n"]))
attempt(lambda: text.endswith(1))
misuse(lambda: text.startswith(("n", 1)))
misuse(lambda: text.startswith((1, "n")))
misuse(lambda: text.removeprefix(("n",)))
