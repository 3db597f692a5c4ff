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


class Index:
    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


two = Index(2)
print("abcd"[two], [1, 2, 3][:two], (1, 2, 3)[Index(-1)], list(range(two)))
print("ab" * two, two * [0], bin(two), hex(Index(255)), chr(Index(65)))
print(int(two), float(two), complex(two), bytes(two), "%d %x" % (two, two))
print([1, 2][: Index(2**80)])
misuse(lambda: [1][Index(2**80)])
misuse(lambda: [1][Index(0.0)])
attempt(lambda: two + 1)
attempt(lambda index: [1][index], 0.0)
