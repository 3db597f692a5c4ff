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


print(
    isinstance(True, int),
    isinstance(1, bool),
    isinstance(1, (str, (float, (int,)))),
    isinstance(1, ()),
)
print(
    isinstance(None, int | None),
    isinstance(1.0, int | str),
    isinstance(int, type),
    isinstance(type, object),
)
print(
    issubclass(bool, int),
    issubclass(int, int),
    issubclass(KeyError, (OSError, LookupError)),
)
print(
    issubclass(bytearray, bytes),
    issubclass(bool, str | int),
    isinstance(1, (int, "unchecked")),
)
attempt(lambda: isinstance(1, "int"))
attempt(lambda: isinstance(1, [int]))
attempt(lambda: issubclass(1, int))
misuse(lambda: isinstance([], list[int]))
misuse(lambda: issubclass(int, 1))


def checksum(count):
    total = 0
    samples = [1, 2**70, True, 1.5, "a", None, []]
    for i in range(count):
        value = samples[i // 100]
        total = (
            total * 31
            + (
                isinstance(value, int)
                + 2 * isinstance(value, (str, list))
                + 4 * (type(value) is int)
            )
        ) % 1000000007
    return total


print(checksum(700))
