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


single = (1,)
print(
    (),
    single,
    (1, 2),
    ((),),
    tuple(),
    tuple("ab"),
    tuple([1]),
    tuple({1: 2}),
    (*"ab", *single),
)
print(tuple(n * n for n in range(4)), bool(()), bool((0,)), len(((), ())))
source = [1, 2]
frozen = tuple(source)
source.append(3)
print(frozen)
attempt(lambda: tuple(1))
attempt(lambda: tuple(1, 2))
misuse(lambda: tuple(iterable=()))
