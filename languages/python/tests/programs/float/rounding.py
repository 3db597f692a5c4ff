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


def fold(total, value):
    return (total * 31 + int.from_bytes(repr(value).encode())) % 1000000007


print([round(n + 0.5) for n in range(-5, 6)])
print(round(2.675, 2), round(0.125, 2), round(0.375, 2), round(1.005, 2), round(2.5, 0))
print(
    round(0.49999999999999994), round(4503599627370497.0), round(1e22), round(1.5, None)
)
print(
    round(1250.0, -2),
    round(1350.0, -2),
    round(-12.0, -5),
    round(1.1, 400),
    round(1.1, -400),
)
print(
    round(5e-324, 323),
    round(5e-324, 324),
    round(1.5, 10**30),
    round(number=1.26, ndigits=1),
)
misuse(lambda: round(1.7e308, -308))
attempt(lambda: round("1.5"))


def checksum(count):
    total = 0
    for i in range(count):
        total = (total * 31 + (round(i / 4 - 75))) % 1000000007
        total = fold(total, (round(i * 0.005, 2)))
    return total


print(checksum(600))
