import json
from typing import Any

DOCUMENTS = r"""[1,] {"a":1,} {"a"1} {1} ["é"2] "a "\x" "\u12" "\ 01 - 1.e3 [ {"a": tru"""
for document in ["", '[\n"\n"]', "\ufeff1", *DOCUMENTS.split()]:
    try:
        json.loads(document)
    except json.JSONDecodeError as error:
        print(error, error.msg, error.pos, error.lineno, error.colno, error.doc == document)

cycle: list[Any] = []
cycle.append({"again": cycle})
for value in cycle, {(): 1}, {"a": [0, object()]}, [float("nan")]:
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError) as error:
        print(repr(error), getattr(error, "__notes__", None))
