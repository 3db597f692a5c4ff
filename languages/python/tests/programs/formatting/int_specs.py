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


values = (0, 42, -42, 2**63, True)
for spec in (
    "",
    "d",
    "+",
    " ",
    "6",
    "<6",
    "^7",
    "=+6",
    "06",
    "<06",
    "*=8",
    "é>5",
    "n",
    ".1f",
    "e",
):
    print(repr(spec), [format(n, spec) for n in values])
print(format(65, "c"), format(0x1F600, "*^3c"), format(1, "%"), format(10**20, "g"))
attempt(lambda: format(1, ".2d"))
attempt(lambda: format(1, "s"))
misuse(lambda: format(-1, "c"))
misuse(lambda: format(65, "+c"))
misuse(lambda: format(1, "z"))
misuse(lambda: format(10**400, "f"))
