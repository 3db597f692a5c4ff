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


for spec in (
    "",
    "s",
    "6",
    ">6",
    "^6",
    "*^7",
    ".2",
    ".0",
    "6.2",
    "😀<5",
    "06",
    "<<5",
    "{>4",
):
    print(repr(spec), [format(text, spec) for text in ("", "abc", "é日😀x")])
attempt(lambda: format("a", "d"))
attempt(lambda: format("a", "+"))
attempt(lambda: format("a", "=5"))
misuse(lambda: format("a", "#"))
misuse(lambda: format("a", "."))
misuse(lambda: format("a", "5ss"))
misuse(lambda: format("a", 5))
