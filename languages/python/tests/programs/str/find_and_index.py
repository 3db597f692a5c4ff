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


text = "abracadabra→é→"
for part in ("a", "bra", "", "→", "z", "😀"):
    print(
        text.find(part),
        text.rfind(part),
        text.find(part, 2),
        text.rfind(part, None, -4),
    )
print(
    "abc".find("", 3),
    "abc".find("", 4),
    "abc".rfind("", 2, 1),
    "abc".find("c", -(2**70), 2**70),
)
print(text.index("é"), text.rindex("a"), text.index("a", 1, 4))
attempt(lambda: text.index("z"))
attempt(lambda: text.rindex("a", 11))
attempt(lambda: text.find(1))
misuse(lambda: text.find("a", 1.0))
misuse(lambda: text.find(sub="a"))
