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


for text in ("", ",", "a,b,,c,", "é,😀,日"):
    print(text.split(","), text.split(",", 1), text.rsplit(",", 1), text.split(",", 0))
print("aaa".split("aa"), "aaa".rsplit("aa"), "a→→b".split(sep="→", maxsplit=-5))
attempt(lambda: "abc".split(""))
attempt(lambda: "abc".split(1))
misuse(lambda: "abc".split(",", None))
misuse(lambda: "abc".rsplit(b","))
