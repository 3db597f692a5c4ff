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


inf = float("inf")
print(inf, -inf, inf + 1, inf - inf, inf * 0, inf / inf, 1 / inf, -1 / inf, 1e308 * 10)
print(5 % inf, -5 % inf, 5 % -inf, inf % 5, 5 // inf, -5 // inf, inf // 5)
print(inf > 10**400, -inf < -(10**400), inf == inf, round(inf, 1), inf.is_integer())
attempt(lambda: int(inf))
attempt(lambda: round(-inf))
misuse(lambda: inf.as_integer_ratio())
misuse(lambda: inf.__floor__())
