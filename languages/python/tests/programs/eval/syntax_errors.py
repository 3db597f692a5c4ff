def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


for source in (
    "x = (1,", "if x\n  pass", "if x:\npass", "a\n  b", "print 'a'", "x = 'open", "1 = x", "f() = 1",
    "\nreturn", "break", "continue", "yield", "await x", "nonlocal x", "def f(a, a): pass",
    "def f(a=1, b): pass", "f(a=1, 2)", "f(a=1, a=2)", "def f():\n nonlocal x",
    "def f():\n x = 1\n global x",
):
    try:
        compile(source, "<source>", "exec")
    except SyntaxError as error:
        print(type(error).__name__, error.filename, error.lineno, error.msg)
for source in (
    "*a, *b = c", "*a = b", "del f()", "None = 1", "__debug__ = 1", "[i := 0 for i in x]",
    "def f(): [(yield) for i in x]", "def f(): from m import *", "def f[T, T](): pass",
    "async def f():\n yield\n return 1", "try: pass\nexcept: pass\nexcept E: pass",
    "class C: [y := 0 for i in x]", "def f():\n try: pass\n except* E: return",
):
    misuse(compile, source, "<source>", "exec")
