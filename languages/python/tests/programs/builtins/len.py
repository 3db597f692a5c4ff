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
    def __init__(self, size):
        self.size = size

    def __len__(self):
        return self.size


samples = [
    "é😀",
    b"abc",
    [1],
    (),
    {1: 2},
    {1, 2},
    range(9),
    bytearray(4),
    Sized(7),
    Sized(True),
]
print([len(sample) for sample in samples])
attempt(lambda: len(None))
attempt(lambda: len(n for n in ()))
attempt(lambda: len())
attempt(lambda: len([], []))
misuse(lambda: len(Sized(-1)))
misuse(lambda: len(Sized(1.0)))
misuse(lambda: len(Sized(2**63)))
misuse(lambda: len(Sized))
misuse(lambda: len(obj=[]))


def checksum(count):
    total = 0
    for i in range(count):
        total = (total * 31 + (len(samples[i // 80]))) % 1000000007
    return total


print(checksum(800))
