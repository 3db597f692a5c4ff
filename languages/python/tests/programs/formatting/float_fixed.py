def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for spec in (
    "f",
    ".0f",
    "#.0f",
    ".2f",
    "+.1f",
    "08.2f",
    " .3F",
    "z.1f",
    "<8.1f",
    ".0%",
    ".2%",
):
    print(
        spec,
        [
            format(x, spec)
            for x in (0.5, 1.5, 2.675, -0.01, -0.0, float("-inf"), float("nan"))
        ],
    )
print(f"{0.1:.30f} {1e23:f} {0.125:.2f} {0.375:.2f} {999.9996:.3f} {5e-324:.3f}")
print(len(f"{1e308:f}"), f"{5e-324:.1074f}"[-10:])
attempt(lambda: format(1.5, "d"))
attempt(lambda: format("1.5", ".2f"))
