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


table = alias = {"a": 1}
table.update({"b": 2}, c=3)
table.update([("a", 0)])
table.update()
table.update(table)
print(table, table | {"b": 9, "z": 8}, {"b": 9, "z": 8} | table)
table |= [("d", 4)]
print(alias, table.__or__([]))
attempt(lambda: table | [("a", 1)])
attempt(lambda: table + table)
misuse(lambda: table.update([("e", 5), (1,)]))
misuse(lambda: table.update(None))
print(table)
