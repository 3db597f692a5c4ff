import sys
import traceback


def divide(a, b):
    return 1 + a / b


def call():
    result = divide(1, 0)
    return result


def index(table):
    print("日本語", table["a"]["b"])


def spread():
    return 1 + max(1,
                   2,
                   3,
                   4,
                   5,
                   None)


def refuse():
    raise ValueError(
        "one",
        "two",
        "three",
    )


def descend(depth):
    if depth:
        descend(depth - 1)
    assert depth, "bottom"


for action in call, lambda: index({"a": {}}), spread, refuse, lambda: descend(10):
    try:
        action()
    except Exception:
        traceback.print_exc(file=sys.stdout)

try:
    call()
except ZeroDivisionError as error:
    stack = traceback.extract_tb(error.__traceback__)
    print([(entry.name, entry.lineno, entry.line, entry.colno) for entry in stack], stack[-1])
    print(traceback.format_tb(error.__traceback__, limit=-1), traceback.format_exc(limit=0))
    print([lineno for _, lineno in traceback.walk_tb(error.__traceback__)])
print(traceback.format_list([("a.py", 3, "f", " x = 1 ")]), traceback.format_exc())
