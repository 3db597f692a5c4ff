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


class Defaults(dict):
    def __missing__(self, key):
        return f"<{key}>"


class Echo:
    def __getitem__(self, key):
        return key.upper()


print("{a} {b:03}".format_map({"a": "x", "b": 7}), "{a} {b}".format_map(Defaults(a=1)))
print("{one} {two[0]!r:>5}".format_map(Echo()), "plain".format_map(None))
print("%(a)s %(b)s" % Defaults(a=1), "%(word)5s" % Echo())
attempt(lambda: "{a}".format_map({}))
attempt(lambda: "{a}".format(**Defaults()))
misuse(lambda: "{}".format_map({}))
misuse(lambda: "{a}".format_map([]))
