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


for x in (0.0, -0.0, 0.5, -0.75, 0.1, 3.0, 1e22, 2.0**-70):
    print(x, x.as_integer_ratio(), x.is_integer(), x.real, x.imag, x.conjugate())
print((5e-324).as_integer_ratio()[1].bit_length())
print(float.from_number(3), float.from_number(2.5), float.from_number(True))
print((1.5).__add__(1), (1.5).__rsub__(1), (1.5).__add__("a"), (1.5).__eq__(1j))
misuse(lambda: float("nan").as_integer_ratio())
misuse(lambda: float.from_number("1"))
attempt(lambda: (1.5).bit_length())
attempt(lambda: 1.5 + "a")
attempt(lambda: list("ab")[0.0])
attempt(lambda: "a" * 2.0)
