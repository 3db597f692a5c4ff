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


for text in ("", "=", "key=value=more", "none", "é=😀"):
    print(text.partition("="), text.rpartition("="))
print("aaa".partition("aa"), "aaa".rpartition("aa"), "a".partition("abc"))
attempt(lambda: "a".partition(""))
misuse(lambda: "a".rpartition(""))
misuse(lambda: "a".partition(None))
