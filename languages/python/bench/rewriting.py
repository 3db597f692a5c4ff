"""A backtracking matcher for trees, with sequence variables, which simplifies derivatives."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

FORMULAS = 1800

Bindings = dict[str, Any]

# "?a" stands for one term and "..a" for any run of terms.
RULES: list[tuple[str, Any, Any]] = [
    ("identity", ("d", "x"), 1),
    ("sum", ("d", ("+", "?a", "..b")), ("+", ("d", "?a"), ("d", ("+", "..b")))),
    (
        "product",
        ("d", ("*", "?a", "..b")),
        ("+", ("*", ("d", "?a"), "..b"), ("*", "?a", ("d", ("*", "..b")))),
    ),
    ("sine", ("d", ("sin", "?a")), ("*", ("cos", "?a"), ("d", "?a"))),
    ("cosine", ("d", ("cos", "?a")), ("*", -1, ("sin", "?a"), ("d", "?a"))),
    ("constant", ("d", "?a"), 0),
    ("single", ("+", "?a"), "?a"),
    ("single", ("*", "?a"), "?a"),
    ("zero", ("*", "..a", 0, "..b"), 0),
    ("unit", ("*", "..a", 1, "..b"), ("*", "..a", "..b")),
    ("unit", ("+", "..a", 0, "..b"), ("+", "..a", "..b")),
    ("flatten", ("+", "..a", ("+", "..b"), "..c"), ("+", "..a", "..b", "..c")),
    ("flatten", ("*", "..a", ("*", "..b"), "..c"), ("*", "..a", "..b", "..c")),
    ("double", ("+", "..a", "?t", "..b", "?t", "..c"), ("+", "..a", ("*", 2, "?t"), "..b", "..c")),
]
fired: Counter[str] = Counter()


def is_variable(pattern: Any, prefix: str) -> bool:
    return isinstance(pattern, str) and pattern.startswith(prefix)


def match(pattern: Any, term: Any, bound: Bindings) -> Iterator[Bindings]:
    if is_variable(pattern, "?"):
        if pattern not in bound:
            yield {**bound, pattern: term}
        elif bound[pattern] == term:
            yield bound
    elif isinstance(pattern, tuple):
        if isinstance(term, tuple):
            yield from match_all(pattern, term, bound)
    elif pattern == term:
        yield bound


def match_all(patterns: Any, terms: Any, bound: Bindings) -> Iterator[Bindings]:
    if not patterns:
        if not terms:
            yield bound
    elif is_variable(patterns[0], ".."):
        for cut in range(len(terms) + 1):
            yield from match_all(patterns[1:], terms[cut:], {**bound, patterns[0]: terms[:cut]})
    elif terms:
        for extended in match(patterns[0], terms[0], bound):
            yield from match_all(patterns[1:], terms[1:], extended)


def substitute(template: Any, bound: Bindings) -> Any:
    if not isinstance(template, tuple):
        return bound.get(template, template)
    parts = []
    for part in template:
        if is_variable(part, ".."):
            parts.extend(bound[part])
        else:
            parts.append(substitute(part, bound))
    return tuple(parts)


def simplify(term: Any) -> Any:
    if not isinstance(term, tuple):
        return term
    term = tuple(map(simplify, term))
    for name, pattern, template in RULES:
        if pattern[0] == term[0]:
            for bound in match(pattern, term, {}):
                fired[name] += 1
                return simplify(substitute(template, bound))
    return term


def formula(rng: random.Random, depth: int) -> Any:
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(["x", "x", "x", "y", 1, 2, 3])
    head = rng.choice(["+", "+", "*", "*", "sin", "cos"])
    count = rng.randrange(2, 4) if head in "+*" else 1
    return (head, *(formula(rng, depth - 1) for _ in range(count)))


def size(term: Any) -> int:
    return sum(map(size, term)) if isinstance(term, tuple) else 1


def main() -> None:
    rng = random.Random(21)
    sizes = [size(simplify(("d", formula(rng, 3)))) for _ in range(FORMULAS)]
    print(sum(sizes), max(sizes))
    print(", ".join(f"{name} {count}" for name, count in sorted(fired.items())))


main()
