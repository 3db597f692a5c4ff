"""The "Did you mean" that follows the message of some errors."""

import sys

from ._stack import file_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MOST_CANDIDATES = 750
_LONGEST_NAME = 40
_MOST_INNER_OBJECTS = 20

# What other languages call the methods of the built-in types.
_FOREIGN: dict[str, dict[str, str]] = {
    "list": {"push": "append", "concat": "extend", "addAll": "extend"},
    "str": {
        "toUpperCase": "upper",
        "toLowerCase": "lower",
        "trimStart": "lstrip",
        "trimEnd": "rstrip",
    },
    "dict": {"keySet": "keys", "entries": "items", "entrySet": "items", "putAll": "update"},
}
_ADVICE = (
    ("list", "contains", "Use 'x in list'."),
    ("list", "add", "Did you mean to use a 'set' object?"),
    ("dict", "put", "Use d[k] = v."),
    ("tuple", "append extend insert remove", "Did you mean to use a 'list' object?"),
    ("frozenset", "add discard remove update", "Did you mean to use a 'set' object?"),
    ("frozendict", "update", "Did you mean to use a 'dict' object?"),
    (
        "float",
        "__or__ __and__ __xor__ __lshift__ __rshift__",
        "Did you mean to use an 'int' object? Bitwise operators are not supported by 'float'.",
    ),
)


def _distance(a: str, b: str) -> int:
    """Counts 1 for a change of case and 2 for any other edit."""
    row = list(range(0, 2 * len(b) + 1, 2))
    for x in a:
        diagonal = row[0]
        row[0] += 2
        for at, y in enumerate(b):
            change = 0 if x == y else 1 if x.lower() == y.lower() else 2
            diagonal, row[at + 1] = (
                row[at + 1],
                min(diagonal + change, row[at] + 2, row[at + 1] + 2),
            )
    return row[-1]


def _closest(name: str, candidates: list[Any]) -> str | None:
    if len(candidates) > _MOST_CANDIDATES or len(name) > _LONGEST_NAME:
        return None
    best = None
    least = 4 * _LONGEST_NAME
    for each in candidates:
        if isinstance(each, str) and each != name:
            allowed = min((len(name) + len(each) + 3) // 3, least - 1)
            if 2 * abs(len(name) - len(each)) <= allowed:
                distance = _distance(name, each)
                if distance <= allowed:
                    best, least = each, distance
    return best


def _names_of(value: object, private: bool) -> list[str]:
    names = sorted([name for name in dir(value) if isinstance(name, str)])
    return names if private else [name for name in names if not name.startswith("_")]


def _class_of_method(frame: Any) -> Any:
    """Finds the class whose method ran in a frame, which stands in for the frame's `self`."""
    if frame is None or "self" not in frame.f_code.co_varnames:
        return None
    for value in list(frame.f_globals.values()):
        if isinstance(value, type):
            method = value.__dict__.get(frame.f_code.co_name)
            if getattr(getattr(method, "fget", method), "__code__", None) == frame.f_code:
                return value
    return None


def _for_name(name: str, frame: Any) -> str:
    found = None
    if frame is not None:
        import builtins

        owner = _class_of_method(frame)
        if owner is not None and (
            hasattr(owner, name)
            or any(name in getattr(base, "__static_attributes__", ()) for base in owner.__mro__)
        ):
            found = f"self.{name}"
        else:
            found = _closest(name, [*frame.f_code.co_varnames, *frame.f_globals, *vars(builtins)])
    text = f". Did you mean: {found!r}?" if found else ""
    if name in getattr(sys, "stdlib_module_names", ()):
        text += f"{' Or did' if found else '. Did'} you forget to import {name!r}?"
    return text


def _for_attribute(name: str, value: Any, frame: Any) -> str:
    for base in type(value).__mro__:
        if base.__module__ == "builtins":
            if name in _FOREIGN.get(base.__name__, ()):
                return f". Did you mean '.{_FOREIGN[base.__name__][name]}'?"
            for kind, words, advice in _ADVICE:
                if kind == base.__name__ and name in words.split():
                    return f". {advice}"
    owner = _class_of_method(frame)
    names = _names_of(
        value, name.startswith("_") or (owner is not None and isinstance(value, owner))
    )
    found = _closest(name, names) or _inner_attribute(name, value, names)
    return f". Did you mean '.{found}' instead of '.{name}'?" if found else ""


def _inner_attribute(name: str, value: Any, names: list[str]) -> str | None:
    for each in [each for each in names if not each.startswith("_")][:_MOST_INNER_OBJECTS]:
        # A descriptor could run any code.
        if hasattr(getattr(type(value), each, None), "__get__"):
            continue
        if hasattr(value, each) and hasattr(getattr(value, each), name):
            return f"{each}.{name}"
    return None


def _for_import(error: Any) -> str:
    found = None
    name = getattr(error, "name_from", None)
    if isinstance(name, str):
        if error.name in sys.modules:
            found = _closest(name, _names_of(sys.modules[error.name], name.startswith("_")))
    elif isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        standard = getattr(sys, "stdlib_module_names", ())
        if error.name not in standard and str(error) == f"No module named {error.name!r}":
            found = _closest(error.name, sorted(standard))
    return f". Did you mean: {found!r}?" if found else ""


def suggestion(error: Any, tb: Any) -> str:
    """Gives what to add to the message of a NameError, AttributeError or ImportError."""
    while tb is not None and tb.tb_next is not None:
        tb = tb.tb_next
    frame = None if tb is None else tb.tb_frame
    try:
        if isinstance(error, ImportError):
            return _for_import(error)
        if not isinstance(error.name, str):
            return ""
        if isinstance(error, NameError):
            return _for_name(error.name, frame)
        return _for_attribute(error.name, error.obj, frame)
    except Exception:  # noqa: BLE001 - a broken __dir__ or __getattr__ must not hide the error
        return ""


def _words(line: str) -> Iterator[tuple[int, str]]:
    spaced = "".join([char if char.isalnum() or char == "_" else " " for char in line])
    at = 0
    for word in spaced.split(" "):
        if word.isidentifier():
            yield at, word
        at += len(word) + 1


def _likeness(a: str, b: str) -> float:
    """Gives the share of two words that is a common subsequence."""
    row = [0] * (len(b) + 1)
    for x in a:
        above = row[:]
        for at, y in enumerate(b):
            row[at + 1] = above[at] + 1 if x == y else max(row[at], above[at + 1])
    return 2 * row[-1] / (len(a) + len(b))


def misspelt_keyword(filename: Any, lineno: int, text: str) -> tuple[int, str, str] | None:
    """Finds a word of the line, with its column, that mends the source if made a keyword."""
    from keyword import kwlist

    line = text.rstrip("\n")
    lines = file_lines(filename)
    if lines[lineno - 1 : lineno] == [line]:
        before, after = lines[: lineno - 1], lines[lineno:]
    else:
        before = ["if 1:"] if line[:1].isspace() else []
        after = [line[: len(line) - len(line.lstrip())] + " pass"] if line.endswith(":") else []
    for at, word in [each for each in _words(line) if each[1] not in kwlist][:10]:
        alike = sorted([(_likeness(word, each), each) for each in kwlist], reverse=True)
        for keyword in [
            _closest(word, list(kwlist)),
            *[each for share, each in alike if share >= 0.5],
        ][:3]:
            if keyword is not None:
                mended = line[:at] + keyword + line[at + len(word) :]
                try:
                    compile("\n".join([*before, mended, *after]), "<string>", "exec")
                except SyntaxError, ValueError:
                    continue
                return at, word, keyword
    return None
