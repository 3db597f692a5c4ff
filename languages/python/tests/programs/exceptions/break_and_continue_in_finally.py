import sys


class Sink:
    def write(self, text):
        return len(text)


def quietly(source):
    # CPython warns of a jump out of `finally` as it compiles one.
    saved, sys.stderr = sys.stderr, Sink()
    code = compile(source, "<source>", "exec")
    sys.stderr = saved
    exec(code, globals())


quietly("""
def cancel_return():
    for i in range(3):
        try:
            return i
        finally:
            if i < 2:
                continue
def cancel_error():
    for outer in "ab":
        while True:
            try:
                raise KeyError
            finally:
                break
        print(outer, sys.exception())
def cancel_break():
    for i in range(3):
        try:
            break
        finally:
            continue
    else:
        return "ran out", i
def keep_first_return():
    try:
        return "first"
    finally:
        for _ in range(2):
            try:
                return "second"
            finally:
                break
""")
print(cancel_return(), cancel_error(), cancel_break(), keep_first_return())
