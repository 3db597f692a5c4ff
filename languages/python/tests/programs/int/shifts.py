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


for count in (0, 1, 30, 31, 32, 46, 47, 48, 62, 63, 64, 65, 128):
    print(
        count, 1 << count, -3 << count, 5 >> count, -5 >> count, -(2**64 + 1) >> count
    )
print(0 << 10**30, 1 >> 10**30, -1 >> 10**30)
attempt(lambda: 1 << -1)
attempt(lambda: 0 >> -1)
attempt(lambda: 1 << 2.0)
misuse(lambda: 1 << 10**30)
misuse(lambda: 1 >> -(10**30))


def checksum(count):
    total = 0
    for i in range(count):
        total = (total * 31 + ((i - 350) << (i // 10))) % 1000000007
        total = (total * 31 + ((350 - i) >> (i % 70))) % 1000000007
        total = (total * 31 + (-(3**50) >> (i % 90))) % 1000000007
    return total


print(checksum(700))
