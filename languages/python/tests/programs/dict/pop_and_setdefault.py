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


table = {"a": 1, "b": 2, "c": 3}
print(table.pop("a"), table.pop("a", None), table.popitem(), table)
print(table.setdefault("b", 9), table.setdefault("d"), table.setdefault("e", []), table)
attempt(lambda: table.pop("z"))
attempt(lambda: {}.popitem())
misuse(lambda: table.setdefault([]))
misuse(lambda: table.pop())
misuse(lambda: table.popitem(False))
try:
    del table["z"]
except Exception as error:
    print(f"{type(error).__name__}: {error}")
