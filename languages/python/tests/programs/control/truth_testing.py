def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


class Sized:
    def __init__(self, size):
        self.size = size

    def __len__(self):
        return self.size


class Both(Sized):
    def __bool__(self):
        return self.size


for value in (None, 0, -0.0, 0j, "", b"", (), [], {}, set(), range(0), ..., "0", [0], float("nan"), int):
    print("yes" if value else "no", end=" ")
print(bool(Sized(0)), bool(Sized(2)), bool(Both(True)))
for odd in (Sized(-1), Sized("1"), Sized(2**70), Both(1), NotImplemented):
    misuse(lambda: not odd)
