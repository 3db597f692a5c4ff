"""Matching names and paths against the patterns of `glob`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def is_pattern(text: str) -> bool:
    return "*" in text or "?" in text or "[" in text


def _is_among(members: str, letter: str) -> bool:
    at = 0
    while at < len(members):
        size = 3 if members[at + 1 : at + 2] == "-" and at + 2 < len(members) else 1
        if members[at] <= letter <= members[at + size - 1]:
            return True
        at += size
    return False


def _tokens(pattern: str) -> list[str]:
    """Single characters, and whole sets in brackets."""
    tokens, at = [], 0
    while at < len(pattern):
        close = -1
        if pattern[at] == "[":
            close = pattern.find("]", at + 2 + pattern.startswith("!", at + 1))
        tokens.append(pattern[at : max(at, close) + 1])
        at += len(tokens[-1])
    return tokens


def _fits(token: str, letter: str) -> bool:
    if len(token) == 1:
        return token == letter or token == "?"
    is_negated = token[1] == "!"
    return _is_among(token[1 + is_negated : -1], letter) != is_negated


def _matches(tokens: Any, items: Any, star: str, fits: Any) -> bool:
    """Only the last star is ever tried again, so this takes no more than quadratic time."""
    token = item = 0
    retry = None
    while item < len(items):
        if token < len(tokens) and tokens[token] == star:
            token += 1
            retry = token, item
        elif token < len(tokens) and fits(tokens[token], items[item]):
            token += 1
            item += 1
        elif retry is None:
            return False
        else:
            token, item = retry = retry[0], retry[1] + 1
    return all(each == star for each in tokens[token:])


def name_test(pattern: str, case_sensitive: bool | None) -> Any:
    """A function that says whether a name matches."""
    if case_sensitive is not None and not case_sensitive:
        test = name_test(pattern.lower(), True)
        return lambda name: test(name.lower())
    before, star, after = pattern.partition("*")
    if star and not is_pattern(before + after):
        least = len(pattern) - 1
        return lambda name: name.endswith(after) and name.startswith(before) and len(name) >= least
    tokens = _tokens(pattern)
    return lambda name: _matches(tokens, name, "*", _fits)


def part_matches(pattern: str, part: str, case_sensitive: bool | None) -> bool:
    if part.startswith("/"):
        return pattern == part
    return bool(name_test(pattern, case_sensitive)(part))


def path_matches(pattern: Any, parts: Any, case_sensitive: bool | None) -> bool:
    if len(pattern) > 1 and pattern[-1] == "**":
        pattern = (*pattern, "*")
    return _matches(pattern, parts, "**", lambda one, part: part_matches(one, part, case_sensitive))
