import re
from collections.abc import Callable
from typing import Any


def attempt(function: Callable[..., Any], *arguments: Any) -> None:
    try:
        print(function(*arguments))
    except (re.error, TypeError, ValueError, IndexError, OverflowError) as error:
        print(type(error).__name__, error)


PATTERNS = r"""
( ) a** * ^* [a [z-a] [\d-a] \q \x1 \777 \N{nothing} (?P<1>a) (?P<a>a)(?P<a>b) (?P=x) \1 (a\1)
(?<=a+) (?z) (?P<a (?#a a(?i) (?i (?i-i:a) (?au) (?L) a{2,1} a{99999999999} (?(1)a|b|c) (?(2)a)(b)
"""
for pattern in [*PATTERNS.split(), "a\n(", "\\", 1]:
    attempt(re.compile, pattern)
for template in r"\g", r"\g<a", r"\g<a>", r"\2", r"\q", b"b", lambda m: 1:
    attempt(re.sub, "(a)", template, "a")
attempt(re.match, "a", b"a")
attempt(re.match, b"a", "a")
attempt(re.match, "a", None)
attempt(re.compile, "a", re.LOCALE)
attempt(re.compile, re.compile("a"), re.DOTALL)
attempt(next(re.finditer("a", "a")).group, 1)
