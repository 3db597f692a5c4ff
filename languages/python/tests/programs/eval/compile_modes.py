def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


expression = compile("a * 2", "<expression>", "eval")
print([eval(expression, {"a": a}) for a in (1, "x", [0])], exec(expression, {"a": 1}))
statements = compile("total += 1", "<statements>", "exec")
names = {"total": 0}
for _ in range(3):
    result = eval(statements, names)
print(result, names["total"], type(statements).__name__)
for line in ("1 + 1", "'text'", "None", "x = 5", "for i in range(2): i\n"):
    exec(compile(line, "<input>", "single"), names)
exec(compile("assert False\nprint(__debug__)", "<optimised>", "exec", optimize=1))
exec(compile("# caf\xe9\r\nprint('\xe9')".encode(), "<bytes>", "exec"))
misuse(compile, "1", "<mode>", "other")
misuse(compile, "pass", "<mode>", "eval")
