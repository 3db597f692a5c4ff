def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


for spec in (
    ",",
    "_",
    "12,",
    "08,",
    "09,",
    "+012,",
    "0>12,",
    "0=12_",
    ",.2f",
    "015,.1f",
):
    print(spec, [format(n, spec) for n in (0, 999, 1000, -1234567, 1234.5)])
print(f"{10**30:,} {1e20:,.0f} {1e20:,} {123.456:,.1%} {float('inf'):010,}")
print(f"{1234.1234567:,.7_f} {0.123456789:._f}")
misuse(lambda: format(1, ",_"))
misuse(lambda: format(1, ",,"))
misuse(lambda: format(1, ",n"))
misuse(lambda: format("a", ","))
