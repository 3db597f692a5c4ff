def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


def note(value):
    print("evaluate", value)
    return value


def gather(item, into=note([]), *, tag=note("tag")):
    into.append(item)
    return into, tag


print(gather(1), gather(2), gather(3, []))
print(gather.__defaults__, gather.__kwdefaults__)
gather.__defaults__ = ("default item", [0])
gather.__kwdefaults__["tag"] = "changed"
print(gather())
gather.__defaults__ = None
attempt(gather, 1)
gather.__kwdefaults__ = None
attempt(gather, 1, [])
misuse(setattr, gather, "__defaults__", [1])
