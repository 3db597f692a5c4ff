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


print(0**0, 0**5, (-1) ** 0, -(2**2), (-2) ** 3, 2**3**2, 2**-1, (-2) ** -3, 10**-5)
print(2**62, 2**63, (-2) ** 63, 3**39, 3**40, 7**77)
print(1 ** (10**30), (-1) ** (10**30 + 1), 0 ** (10**30))
print(4**0.5, 2**2.0, 2**-1074, 2**-1075, True**-1)
misuse(lambda: (10**400) ** -1)
misuse(lambda: 2**10000.0)
attempt(lambda: 2 ** "2")


def checksum(count):
    total = 0
    for i in range(count):
        total = (total * 31 + ((i - 250) ** 2)) % 1000000007
        total = (total * 31 + ((-3) ** (i // 10))) % 1000000007
        total = (total * 31 + (i**3)) % 1000000007
    return total


print(checksum(500))
