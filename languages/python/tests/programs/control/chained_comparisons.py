def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def note(value):
    print("evaluate", value)
    return value


print(note(1) < note(2) <= note(2) != note(3))
print(note(3) < note(2) < note(9))
print(1 < 2 in [2] != [3], (1 < 2) in [True], not 1 > 2 > 3)


class Vague:
    def __lt__(self, other):
        return other


print(Vague() < 0 < 5, Vague() < 3 < 5, Vague() < [] < None)
nan = float("nan")
print(not nan < 1, nan >= 1, "taken" if not nan >= 1 else "not taken")
attempt(lambda: 1 < 2 < "3")
attempt(lambda: 2 < 1 < "3")
