def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


class Number:
    def __neg__(self): return "neg"

    def __pos__(self): return "pos"

    def __invert__(self): return "invert"

    def __abs__(self): return "abs"

    def __int__(self): return 1

    def __float__(self): return 2.5

    def __complex__(self): return 3j

    def __bytes__(self): return b"four"

    def __round__(self, *digits): return digits


class Wrong:
    def __int__(self): return "1"

    def __float__(self): return 1

    def __complex__(self): return None

    def __bytes__(self): return "text"


n = Number()
print(-n, +n, ~n, abs(n), int(n), float(n), complex(n), bytes(n), round(n), round(n, 2))
for convert in (int, float, complex, bytes, round):
    misuse(convert, Wrong())
