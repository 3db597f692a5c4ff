def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for n in (0, 5, 15, 25, -5, -15, -25, 149, 150, 250, 251, -1250):
    print(n, round(n), round(n, 2), round(n, -1), round(n, -2), round(n, -5))
print(
    round(25 * 10**29, -30),
    round(35 * 10**29, -30),
    round(2**63 - 1, -1),
    round(7, None),
)
print(round(True), (7).__floor__(), (-7).__ceil__(), (7).__trunc__())
attempt(lambda: round(5, 1.0))
