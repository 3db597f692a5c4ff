from fractions import Fraction as F


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for text in "3/4", " -6 / 8 ", "1.25", ".5e1", "1_0.e-3", "+7", "", "1/-2", "1.5/2", "1e", "1__0":
    attempt(lambda text=text: F(text))
for spec in "", "#", "+,", "*^12", ".3f", "012,.1f", ".0%", "e", "#.0E", "g", ".3g", "z.1f", "=+9.2f":
    print(repr(spec), [format(x, spec) for x in (F(0), F(-1, 30), F(1234567, 8), F(5))])
attempt(lambda: format(F(1, 3), "d"))
