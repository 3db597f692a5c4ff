def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for n in (
    2**53 + 1,
    2**53 + 3,
    2**63 - 1,
    2**64 + 2**11,
    2**64 + 2**11 + 1,
    2**64 + 3 * 2**11,
):
    print(float(n), int(float(n)) - n, float(-n))
print(float(2**200 + 2**147) == 2.0**200, float(2**200 + 2**147 + 1) == 2.0**200)
print(float(2**1024 - 2**970 - 1), 10**30 + 0.5, 10**30 * 1.0)
attempt(lambda: float(2**1024 - 2**970))
attempt(lambda: 10**400 + 1.0)
attempt(lambda: 0.0 * -(10**400))
attempt(lambda: complex(10**400))
