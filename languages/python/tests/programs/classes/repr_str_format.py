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


class OnlyRepr:
    def __repr__(self):
        return "répr"


class Full(OnlyRepr):
    def __str__(self):
        return "str"

    def __format__(self, spec):
        return f"format({spec})"


class Wrong:
    def __repr__(self):
        return 1

    def __format__(self, spec):
        return None


a, b = OnlyRepr(), Full()
print(a, b, [a, b], ascii(a), "%s %r" % (b, b))
print(f"{a} {b} {b!s:>5} {b!r} {b!a} {b:any{1 + 1}} {b=}", "{:x}".format(b))
attempt(format, a, ">5")
for convert in (repr, str, format):
    misuse(convert, Wrong())
