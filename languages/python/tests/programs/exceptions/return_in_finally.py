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
def overrides():
    try:
        return print("evaluated")
    finally:
        return "finally"
def swallows():
    try:
        1 / 0
    finally:
        return repr(sys.exception())
def nested():
    try:
        for i in range(3):
            try:
                raise KeyError
            finally:
                return "inner"
    finally:
        print("outer sees", sys.exception())
def generator():
    try:
        yield 1
    finally:
        return "closed"
""")
print(overrides(), swallows(), nested(), sys.exception())
g = generator()
print(next(g), g.close())
