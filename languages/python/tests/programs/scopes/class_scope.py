x = y = "global"


def build():
    x = y = "function"

    class Inner:
        before = x, y
        x = "class"
        after = x

        def method(self, default=x):
            return x, default

        class Nested:
            seen = x
        del x
        deleted = x
    return Inner


Inner = build()
print(Inner.before, Inner.after, Inner.deleted)
print(Inner().method(), Inner.Nested.seen)
try:
    class Hidden:
        size = 1
        double = (lambda: size * 2)()
except NameError as error:
    print(error)
