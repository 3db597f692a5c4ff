"""The public names of the library's modules, and the methods of their classes.

Under CPython 3.15 it writes them to names.txt. Under twpy it prints those of names.txt that are missing,
as the rows of the table in the book.
"""

import sys
from importlib import import_module

MODULES = """
    __future__ abc argparse array atexit bisect builtins cmath collections collections.abc contextlib copy
    copyreg dataclasses enum fractions functools gc hashlib heapq importlib io itertools json keyword math
    math.integer numbers operator os os.path pathlib random re reprlib string string.templatelib struct sys
    time traceback types typing warnings weakref
""".split()  # noqa: SIM905
LIST = __file__.removesuffix(".py") + ".txt"
# Past this many names, the table lists what is in.
LONG = 100


def public(thing):
    return [name for name in dir(thing) if not name.startswith("_")]


def names_of(module):
    for name in sorted(getattr(module, "__all__", None) or public(module)):
        value = getattr(module, name)
        if isinstance(value, type(sys)) and name != "path":
            continue
        yield name
        if isinstance(value, type) and value.__name__ == name:
            inherited = {member for base in value.__bases__ for member in dir(base)}
            own = [member for member in public(value) if member not in inherited]
            yield from (f"{name}.{member}" for member in own if callable(getattr(value, member, None)))


def has(module, name):
    owner, _, member = name.partition(".")
    if not hasattr(module, owner):
        return False
    value = getattr(module, owner)
    return not member or not isinstance(value, type) or hasattr(value, member)


def listed(names):
    return " ".join(f"`{name}`" for name in names)


def row(module_name, *names):
    module = import_module(module_name)
    # A class that is missing stands for its members.
    names = [name for name in names if "." not in name or has(module, name.partition(".")[0])]
    missing = [name for name in names if not has(module, name)]
    if len(missing) > LONG:
        present = [name for name in names if "." not in name and has(module, name)]
        return f"| `{module_name}` | all but {listed(present)} |"
    return f"| `{module_name}` | {listed(missing) or 'nothing'} |"


if sys.implementation.name == "cpython":
    with open(LIST, "w") as file:
        for name in MODULES:
            print(name, *names_of(import_module(name)), file=file)
else:
    with open(LIST) as file:
        for line in file:
            print(row(*line.split()))
