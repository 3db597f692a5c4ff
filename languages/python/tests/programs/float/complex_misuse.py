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


z = 1 + 2j
print(
    z == 1 + 2j,
    1 + 0j == 1,
    1.5 == 1.5 + 0j,
    z != 1,
    complex(2**53) == 2**53 + 1,
    z == "a",
)
attempt(lambda: z < z)
attempt(lambda: z / 0)
attempt(lambda: z // 1)
attempt(lambda: z % 2)
attempt(lambda: round(z))
misuse(lambda: divmod(z, 1))
misuse(lambda: int(z))
misuse(lambda: 0j**-1)
misuse(lambda: 0 ** z.conjugate())
misuse(lambda: pow(z, 2, 3))
misuse(lambda: complex(1e200, 1) ** 2.5)
misuse(lambda: abs(complex(1.7e308, 1.7e308)))
try:
    z.real = 3
except Exception as error:
    print(type(error).__name__)
