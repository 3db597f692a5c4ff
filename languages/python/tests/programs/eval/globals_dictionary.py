def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def read():
    return value


names = globals()
names["value"] = 1
attempt(read)
names.update(value=2)
attempt(read)
print(names.pop("value"))
attempt(read)
names.setdefault("value", 3)
attempt(read)
names |= {"value": 4, 5: "not a name"}
attempt(read)
print([name for name in names if str(name)[0] != "_"])
other = {"value": 6}
exec("def read(): return value", other)
saved = other["read"]
attempt(saved)
other.clear()
attempt(saved)
