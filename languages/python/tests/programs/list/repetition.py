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


print([1, 2] * 2, 2 * [None], [1] * 0, [1] * -3, [1] * True, [] * 10**9)
rows = [[0] * 2] * 2
rows[0][0] = 1
print(rows)
alias = rows
rows *= 2
print(alias)
rows *= 0
print(alias)
attempt(lambda: [1] * 1.5)
attempt(lambda: [1] * [2])
misuse(lambda: [1] * 2**64)
misuse(lambda: [1, 2] * 2**62)
