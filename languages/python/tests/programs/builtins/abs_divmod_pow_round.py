def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Number:
    def __abs__(self):
        return "abs"

    def __rdivmod__(self, other):
        return "rdivmod", other

    def __pow__(self, exponent, modulus=None):
        return "pow", exponent, modulus

    def __round__(self, *digits):
        return "round", digits


n = Number()
print(
    abs(n), divmod(1, n), pow(n, 2), pow(n, 2, 3), round(n), round(n, 2), round(n, None)
)
attempt(lambda: abs("a"))
attempt(lambda: divmod("a", 1))
attempt(lambda: pow(None, 2))
attempt(lambda: round(None))
attempt(lambda: abs())


def checksum(count):
    total = 0
    for i in range(count):
        total = (total * 31 + (abs(250 - i))) % 1000000007
        total = (total * 31 + (sum(divmod(i - 250, 7)))) % 1000000007
        total = (total * 31 + (pow(i, 2))) % 1000000007
        total = (total * 31 + (round(abs(-i / 3)))) % 1000000007
    return total


print(checksum(500))
