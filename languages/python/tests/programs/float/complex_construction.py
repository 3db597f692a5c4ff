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


class Point:
    def __complex__(self):
        return 1 + 2j


print(
    complex(), complex(1), complex(1, 2), complex(imag=3), complex(1j), complex(Point())
)
print(complex.from_number(2), complex.from_number(Point()))
for text in (
    "1",
    "j",
    "-J",
    "1+j",
    " (1-2.5e1j) ",
    "1_0j",
    "inf+nanj",
    "1 + 2j",
    "",
    "1+2",
    "(1",
):
    attempt(lambda: complex(text))
misuse(lambda: complex("1", 2))
misuse(lambda: complex(1, "2"))
misuse(lambda: complex(None))
misuse(lambda: complex(b"1"))
misuse(lambda: complex.from_number("1"))
