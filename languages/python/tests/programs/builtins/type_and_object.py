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


samples = [
    1,
    1.0,
    1j,
    "",
    b"",
    [],
    (),
    {},
    set(),
    None,
    ...,
    NotImplemented,
    len,
    int,
    lambda: 0,
]
print([type(sample).__name__ for sample in samples])
print(
    type(type),
    object.__bases__,
    None,
    Ellipsis,
    NotImplemented,
    type(None)(),
    len,
    len.__name__,
)
print(list[int], dict[str, list[int]], tuple[int, ...], int | None, list[int]("ab"))
Made = type("Made", (list,), {"size": lambda self: len(self)})
print(Made, Made.__mro__, Made("abc").size())
token = object()
print(token == token, token == object(), token.__eq__(1), bool(token))
attempt(lambda: token < token)
attempt(lambda: object(1))
attempt(lambda: type(1, 2))
misuse(lambda: type(1, (), {}))
misuse(lambda: type("A", [], {}))
