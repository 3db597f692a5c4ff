def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


nan = float("nan")
print(
    nan, -nan, nan + 1, nan * 0, nan**0, 1**nan, nan // 1, nan % 1, bool(nan), abs(nan)
)
for other in (nan, 0, 1.5, 10**400, float("inf")):
    print(
        nan == other, nan != other, nan < other, nan <= other, other > nan, other >= nan
    )
print(
    max(nan, 1), max(1, nan), min(nan, 1), min(1, nan), round(nan, 2), nan.is_integer()
)
attempt(lambda: int(nan))
attempt(lambda: round(nan))
attempt(lambda: nan / 0)


def checksum(count):
    total = 0
    for i in range(count):
        x = nan if i % 7 == 0 and i > 300 else i / 2
        total = (total * 31 + (1 if x < 200 else 2)) % 1000000007
        total = (total * 31 + (3 if x >= 200 else 4)) % 1000000007
        total = (total * 31 + (not x > 100)) % 1000000007
        total = (total * 31 + (x != x)) % 1000000007
        total = (total * 31 + (5 if x else 6)) % 1000000007
    return total


print(checksum(600))
