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


class Lines:
    def __init__(self, *lines):
        self.lines = list(lines)

    def readline(self):
        return self.lines.pop(0) if self.lines else ""


attempt(lambda: input())
sys.stdin = Lines("first\n", "  spaced é \n", "\n", "unterminated")
attempt(lambda: input("name? "))
attempt(lambda: input(42))
attempt(lambda: input())
attempt(lambda: input())
attempt(lambda: input())
misuse(lambda: input("a", "b"))
sys.breakpointhook = lambda *args, **options: (args, options)
print(breakpoint(1, key=2))
