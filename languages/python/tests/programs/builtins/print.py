import sys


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


class Recorder:
    def write(self, text):
        parts.append(text)

    def flush(self):
        parts.append("<flush>")


parts = []
print()
print(1, "a", None, [1, "a"], sep="→", end="!\n")
print("a", "b", sep=None, end=None, file=None)
print(*"abc", sep="")
print(1, 2, file=Recorder(), flush=True)
saved, sys.stdout = sys.stdout, Recorder()
print("redirected")
sys.stdout = saved
print(repr("".join(parts)))
attempt(lambda: print(1, sep=5))
misuse(lambda: print(1, end=b""))
misuse(lambda: print(1, file=5))
misuse(lambda: print(1, colour=True))
