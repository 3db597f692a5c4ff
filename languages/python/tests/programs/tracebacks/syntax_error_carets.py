import traceback

SOURCES = [
    "try:\n    pass\nx = 1\n", "try:\n    pass\n", "def f():\n    try:\n        pass\n    foo(1)\n",
    "if 1:\n    pass\nelse if 2:\n    pass\n", "{1:2,3}\n", "{1:2, abc + 1, 4:5}\n",
    "if 1:\n\tx = 1\n        y = 2\n", "if 1:\n        x = 1\n\ty = 2\n", "if 1:\n    x = 1\n\ty = 2\n",
    "x = 08\n", "x = 0012 + 1\n", 'f"{a"\n', 'x = f"b{a + 1" + 2\n', 'print "hi"\n', "print x, y\n", "if 1:\n    print 1 + 2\n",
    "if x = 1:\n    pass\n", "while abc = f(1) + 2:\n    pass\n", "if a.b = 1:\n    pass\n",
    "f(a b)\n", "[1, a.b + 1 c(2), 3]\n", "f(k=1 2)\n", "f(a=1,2)\n", "f(a=1, g(2), 3)\n", "f(**a, b)\n",
    "f(a b c)\n", "x = t'{a'\n", "if f(x) = 1:\n    pass\n", "if 1:\n    if 2:\n\tpass\n",
]
for source in SOURCES:
    try:
        compile(source, "<test>", "exec")
    except SyntaxError as error:
        print(repr(source), error.lineno, error.offset)
        print(*traceback.format_exception_only(error), sep="")
