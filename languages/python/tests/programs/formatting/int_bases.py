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


for spec in (
    "b",
    "o",
    "x",
    "X",
    "#b",
    "#o",
    "#X",
    "#010x",
    "+#x",
    "#10x",
    "*=#10x",
    "_b",
    "#012_x",
):
    print(spec, [format(n, spec) for n in (0, 255, -255, 2**32)])
print(f"{-(2**64):#_x} {2**70:o}")
misuse(lambda: format(255, ",x"))
misuse(lambda: format(255, "x#"))
attempt(lambda: format(1.5, "x"))
