def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


pair = (1, [2])
try:
    pair[0] = 5
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    del pair[0]
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    pair[1] += [3]
except Exception as error:
    print(f"{type(error).__name__}: {error}")
print(pair)
alias = pair
pair += (4,)
pair *= 2
print(alias, pair, (1,) * 0, -1 * (1,), () + ())
attempt(lambda: pair.append(1))
attempt(lambda: pair.sort())
attempt(lambda: pair + [1])
attempt(lambda: pair + 1)
