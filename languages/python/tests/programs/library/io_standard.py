import io
import sys


def attempt(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


print(input("first? "), repr(sys.stdin.readline()), sys.stdin.read(2), list(sys.stdin))
attempt(input, lambda: sys.stdin.write(""), sys.stdout.fileno, sys.stdin.isatty, sys.stdout.flush)
sys.stdout.flush()
sys.stdout.buffer.write(b"bytes\n")
print(sys.stdout, sys.stderr.errors, sys.stdin.buffer)
sys.stdout.reconfigure(encoding="ascii", errors="backslashreplace")
print("é", flush=True)
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, "utf-8")
print("é", end="")
