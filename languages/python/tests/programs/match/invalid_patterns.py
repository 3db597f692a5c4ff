def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


patterns = [
    "x: pass\n case 1",
    "_: pass\n case 1",
    "[a, a]",
    "[a] | [b]",
    "[*a, *b]",
    "{'k': 1, 'k': 2}",
    "int(x=1, x=2)",
    "int(x=1, 2)",
    "{**_}",
    "1 + 2",
    "f'text'",
    "1 as _",
]
for pattern in patterns:
    misuse(compile, f"match 0:\n case {pattern}: pass", "<pattern>", "exec")
