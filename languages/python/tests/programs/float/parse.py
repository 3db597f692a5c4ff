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
    "1",
    "-1.",
    ".5",
    "+1E3",
    " 1e-3\n",
    "1_0.0_1",
    "1e1_0",
    "١.٥",
    "1e400",
    "-1e-400",
):
    print(float(text))
print([float(text) for text in ("inf", "-Infinity", "+INF", "NaN", "-nan")])
print(
    float("9007199254740993"),
    float("9007199254740993.0000000001"),
    float("0." + "3" * 400),
)
print(float(), float(b"2.5"), float(bytearray(b"1e2")), float(True))
for text in (
    "",
    ".",
    "e5",
    "1e",
    "1,5",
    "1_.0",
    "1._0",
    "0x10",
    "infin",
    "1.0f",
    "1 .0",
):
    attempt(lambda: float(text))
attempt(lambda: float(None))
attempt(lambda: float([1.0]))
misuse(lambda: float(1j))
misuse(lambda: float(x=1))
