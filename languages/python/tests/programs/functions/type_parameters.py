def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def note(value):
    print("evaluate", value)
    return value


def first[T, U: int, V: (str, bytes), *Ts, **P](x: T) -> list[T]:
    return T


T0, U, V, Ts, P = first.__type_params__
print(first.__type_params__, [type(p).__name__ for p in first.__type_params__])
print(T0.__name__, T0.__bound__, U.__bound__, V.__constraints__)
print(first(0) is T0, first.__annotations__, "T" in globals())


def lazy[A: note(Missing), B = note(int)]():
    pass


a, b = lazy.__type_params__
attempt(lambda: a.__bound__)
Missing = float
print(a.__bound__, a.__bound__, b.__default__)
print(first.__qualname__, note.__type_params__)
