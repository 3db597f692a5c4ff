def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Plain:
    pass


class Function:
    def __call__(self):
        pass

    def __hash__(self):
        return -1


plain = Plain()
plain.__call__ = print
print(
    [
        callable(x)
        for x in (
            len,
            Plain,
            plain,
            Function(),
            lambda: 0,
            "a".upper,
            str.upper,
            1,
            None,
        )
    ]
)
before = id(plain), hash(plain)
others = [Plain() for _ in range(1000)]
print(
    before == (id(plain), hash(plain)),
    len({id(other) for other in others}),
    type(id(None)),
)
print(
    hash(Function()), hash("ab") == hash("".join(["a", "b"])), hash(None) == hash(None)
)
attempt(lambda: plain())
attempt(lambda: hash([]))
