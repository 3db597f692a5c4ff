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


x = 10
print(
    eval("x + 1"),
    eval(" x", {"x": 1}),
    eval("x + y", {"x": 1}, {"y": 2}),
    eval(b"1, 2"),
)
space = {}
local = {}
print(
    exec("a = 1\ndef f():\n    return a + 1", space),
    space["f"](),
    "__builtins__" in space,
)
exec("global g\ng = 5\nb = a", space, local)
print(space["g"], local)
code = compile("n * n + 1", "<formula>", "eval")
print(code.co_filename, eval(compile("z = 1", "<statement>", "exec"), {}))
exec(compile("1 + 1", "<line>", "single"))
attempt(lambda: eval("missing"))
attempt(lambda: eval("1 / 0"))
misuse(lambda: eval("x = 1"))
misuse(lambda: eval(""))
misuse(lambda: eval(5))
misuse(lambda: exec("", []))
misuse(lambda: compile("1", "f", "bad"))
misuse(lambda: eval("len", {"__builtins__": {}}))
