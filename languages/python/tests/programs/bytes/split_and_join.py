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


for kind in (bytes, bytearray):
    data = kind(b" a,b \x1c\xa0,,c\t")
    print(data.split(), data.split(b","), data.rsplit(b",", 1), data.rsplit(None, 1))
    print(data.partition(b","), data.rpartition(b"?"))
    print(kind(b"a\r\nb\rc\vd\x85e\n").splitlines(), kind(b"a\nb").splitlines(True))
    print(
        kind(b"-").join([b"a", bytearray(b"b"), memoryview(b"c")]), kind(b"-").join([])
    )
    attempt(lambda: data.split(","))
    attempt(lambda: data.split(b""))
    attempt(lambda: data.join(["a"]))
    misuse(lambda: data.join(b"ab"))
    misuse(lambda: data.partition(b""))
