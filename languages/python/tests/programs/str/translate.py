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


class Shift:
    def __getitem__(self, code):
        if code == 32:
            raise LookupError
        return code + 1


table = str.maketrans("abé", "xy😀", "c")
print(table, "abcdé".translate(table))
print(
    str.maketrans({"a": "AA", 98: None}),
    "abc".translate({97: "AA", 98: None, 99: 0x65E5}),
)
print("hal 9".translate(Shift()), "\0\1z".translate(["zero", "one"]))
attempt(lambda: str.maketrans("ab", "c"))
misuse(lambda: str.maketrans({"ab": 1}))
misuse(lambda: str.maketrans("a"))
misuse(lambda: "a".translate({97: 1.5}))
misuse(lambda: "a".translate({97: 0x110000}))
misuse(lambda: "a".translate(5))
