values = (0.0, 1.0, 100.0, 0.0001, 0.00001234, 123456.789, 999999.5, 1e16, -1.5e300)
for spec in (
    "",
    "8",
    "e",
    ".0e",
    "#.0e",
    ".2E",
    "g",
    "G",
    ".0g",
    ".3g",
    "#g",
    ".17g",
    ".3",
    ".1",
    "#",
    "n",
):
    print(repr(spec), [format(x, spec) for x in values])
print(f"{float('inf'):E} {float('nan'):+G} {9.995:.2e} {2.5:.0e} {5e-324:e}")
