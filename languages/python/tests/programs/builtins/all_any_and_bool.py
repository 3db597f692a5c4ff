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


class Sized:
    def __len__(self):
        return 0


class Wrong:
    def __bool__(self):
        return 1


print(
    all([]),
    any([]),
    all([[]]),
    all([[0]]),
    any("0"),
    any({0: 1}),
    bool(),
    bool(Sized()),
)
numbers = iter([1, 0, 2, 0, 3])
print(all(numbers), any(numbers), list(numbers))
print([bool(x) for x in (None, 0.0, "", " ", b"", (), range(0), ..., object(), int)])
attempt(lambda: all(5))
attempt(lambda: any([Wrong()]))
misuse(lambda: bool(NotImplemented))
misuse(lambda: bool(1, 2))
