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


shared = dict.fromkeys("ab", [])
shared["a"].append(1)
copy = shared.copy()
copy["c"] = 0
copy["b"].append(2)
del copy["a"]
print(shared, copy)
print(dict.fromkeys([3, 1, 3, 2]), {"x": 1}.fromkeys(range(2), 0), dict.fromkeys(""))
attempt(lambda: dict.fromkeys(5))
misuse(lambda: dict.fromkeys([[]]))
misuse(lambda: dict.fromkeys())
