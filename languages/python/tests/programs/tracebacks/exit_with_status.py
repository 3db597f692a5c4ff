import sys


class Resource:
    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        print("released", kind.__name__, error.code)


try:
    with Resource():
        sys.exit(3)
except Exception:
    print("never")
finally:
    print("no newline at the end", end="")
