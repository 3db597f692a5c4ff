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


print(1 / 3, -1 / 3, 6 / 3, 0 / 5, 0 / -5, True / 2)
print(10**400 / 10**399, 10**400 / (3 * 10**200), -1 / 10**400, 1 / 10**320)
print((2**54 + 2) / 2, (2**54 + 6) / 2, (2**55 + 5) / 4)
print(1 / 2**1074, 1 / 2**1075, 3 / 2**1075, 3 / 2**1076)
print((2**1024 - 2**971) / 1, (2**1024 - 2**970 - 1) / 1)
attempt(lambda: 10**400 / 3)
attempt(lambda: 10**400 / 3.0)
misuse(lambda: (2**1024 - 2**970) / 1)
