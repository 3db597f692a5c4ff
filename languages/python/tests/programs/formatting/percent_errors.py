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


everyday = [
    ("%s %s", (1,)),
    ("%s", (1, 2)),
    ("none", 1),
    ("%d", "1"),
    ("%f", None),
    ("%(a)s", {}),
]
exotic = [
    ("%x", 1.5),
    ("%", ()),
    ("%q", 1),
    ("%(a)s", (1,)),
    ("%(a", {}),
    ("%c", "ab"),
    ("%c", -1),
]
exotic += [
    ("%*d", ("a", 1)),
    ("%d", float("nan")),
    ("%d", float("inf")),
    ("%f", 10**400),
    ("%b", 1),
]
for template, arguments in everyday:
    attempt(lambda: template % arguments)
for template, arguments in exotic:
    misuse(lambda: template % arguments)
