def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


class Index:
    def __index__(self):
        return 2


class Whole:
    def __int__(self):
        return 10**20


class Wrong:
    def __int__(self):
        return "1"


print(
    int(Index()),
    int(Whole()),
    float(Index()),
    complex(Index()),
    hex(Index()),
    int("11", Index()),
)
print(
    "abcd"[Index()],
    [1, 2, 3][: Index()],
    "ab" * Index(),
    range(Index()),
    bytes(Index()),
)
misuse(lambda: int(Wrong()))
misuse(lambda: float(Whole()))
misuse(lambda: [1][Whole()])
misuse(lambda: range(Whole()))
misuse(lambda: Index() + 1)
