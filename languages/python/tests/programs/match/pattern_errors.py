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


class Plain:
    x = 1

    @property
    def broken(self):
        raise KeyError("broken")


class One(Plain):
    __match_args__ = ("x",)


class Listed(Plain):
    __match_args__ = ["x"]


class Keys:
    a = b = "k"


def run(subject, pattern):
    exec(f"match {subject}:\n case {pattern}: print('matched')")


attempt(run, "Plain()", "Plain(x)")
attempt(run, "One()", "One(x, y)")
misuse(run, "One()", "One(1, x=1)")
misuse(run, "Listed()", "Listed(x)")
misuse(run, "1", "len()")
misuse(run, "1", "int(a, b)")
misuse(run, "Plain()", "Plain(broken=x)")
misuse(run, "{'k': 1, 'l': 2}", "{Keys.a: x, Keys.b: y}")
