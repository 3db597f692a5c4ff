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
    int("ff", 16),
    int("0XFF", 16),
    int("-0b101", 2),
    int("0o17", 8),
    int("Zz", 36),
    int("0b1", 16),
)
print([int("101", base) for base in range(2, 37)])
for text in (
    "0x_1f",
    "0o7",
    "0B11",
    "00",
    "0_0",
    "12",
    "-0x10",
    "012",
    "0x",
    "0b2",
    "0x__1",
):
    attempt(lambda: int(text, base=0))
print(int("f" * 40, 16), int("z" * 20, 36), int(b"11", 2))
attempt(lambda: int("8", 8))
attempt(lambda: int(12, 10))
attempt(lambda: int("1", 37))
misuse(lambda: int("1", 1))
misuse(lambda: int("1", -2))
misuse(lambda: int("1", 2.0))
misuse(lambda: int(base=10))
