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


for text in (
    "0",
    "-0",
    "+12",
    " 12\n",
    "007",
    "1_000",
    "١٢٣",
    "１２",
    "\u20037",
    "9" * 30,
):
    print(int(text))
for text in (
    "",
    " ",
    "abc",
    "1.5",
    "1e3",
    "1 2",
    "- 1",
    "--1",
    "_1",
    "1_",
    "1__0",
    "0x1f",
    "²",
):
    attempt(lambda: int(text))
print(int(), int(b" 42 "), int(bytearray(b"-7")), int(memoryview(b"123")))
attempt(lambda: int(b"x"))
attempt(lambda: int(None))
attempt(lambda: int([1]))
misuse(lambda: int("1\0"))
misuse(lambda: int(1j))
misuse(lambda: int(x="1"))
