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


inf = float("inf")
print(2.0**10, 2.0**-2, 9**0.5, (-2.0) ** 3, (-2.0) ** 2.0, 0.0**0, 10.0**-400)
print(inf**0, inf**-1, (-inf) ** 3, (-inf) ** -3, (-inf) ** 0.5, 0.0**inf, 0.0**-inf)
print(0.5**inf, 0.5**-inf, 2**inf, 2**-inf, (-1) ** inf, (-1.0) ** 1e300)
root = (-4) ** 0.5
print(type(root), round(root.real, 9), root.imag)
attempt(lambda: 0.0**-1)
misuse(lambda: 10.0**400)
misuse(lambda: 1e200**2)
misuse(lambda: 2.0 ** (10**400))
misuse(lambda: pow(2.0, 2, 3))


def checksum(count):
    total = 0
    for i in range(count):
        total = (total * 31 + (int((i * 0.5) ** 2))) % 1000000007
        total = (total * 31 + (int((i * i) ** 0.5))) % 1000000007
        total = (total * 31 + (isinstance((450 - i) ** 0.5, complex))) % 1000000007
    return total


print(checksum(500))
