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
    pow(2, 10, 1000),
    pow(-2, 3, 5),
    pow(2, 3, -5),
    pow(5, 0, 1),
    pow(5, 0, -3),
    pow(0, 0, 7),
)
print(pow(3, -1, 7), pow(38, -2, 97), pow(3, -1, -7), pow(2, -1, 1))
print(pow(base=2, exp=5, mod=7), pow(2, 5, None), pow(3, 10**30, 2**127 - 1))
attempt(lambda: pow(2, -1, 4))
attempt(lambda: pow(2, 3, 0))
misuse(lambda: pow(2.0, 3, 5))
misuse(lambda: pow(2, 3, 5.0))
misuse(lambda: pow(2))
