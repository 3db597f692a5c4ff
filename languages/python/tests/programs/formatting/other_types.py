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


class Wrong:
    def __format__(self, spec):
        return 1


for spec in ("", ".2f", "+.1e", "g", ">14", "*^16.1f", ",.0f", ".3"):
    print(repr(spec), [format(z, spec) for z in (1 + 2j, 3j, -1234.5 - 0.25j)])
print(f"{None} {[1, 'a']} {(1,)} {int} {range(2)} {None!s:>6} {True} {True:>5}")
attempt(lambda: f"{None:>6}")
attempt(lambda: f"{[1]:5}")
misuse(lambda: format(1j, "010"))
misuse(lambda: format(1j, "=9"))
misuse(lambda: format(1j, "%"))
misuse(lambda: format(Wrong()))
