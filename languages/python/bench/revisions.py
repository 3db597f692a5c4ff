"""Diffs between revisions of a document, by dynamic programming over lists of lists."""

from __future__ import annotations

import random
from collections.abc import Iterator

REVISIONS = 250
WORDS = ["the", "a", "tenant", "owner", "shall", "may", "not", "pay", "repair", "notice", "rent"]
OPEN, EXTEND = 4, 1

rng = random.Random(3)


def sentence() -> str:
    return " ".join(rng.choice(WORDS) for _ in range(rng.randrange(6, 16)))


def revise(lines: list[str]) -> list[str]:
    result = []
    for line in lines:
        roll = rng.random()
        if roll < 0.03:
            continue
        if roll < 0.06:
            result.append(sentence())
        elif roll < 0.16:
            line = line.replace(rng.choice(WORDS) + " ", rng.choice(WORDS) + " ", 1)
        result.append(line)
    return result


def diff(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    common = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i in reversed(range(len(old))):
        for j in reversed(range(len(new))):
            if old[i] == new[j]:
                common[i][j] = common[i + 1][j + 1] + 1
            else:
                common[i][j] = max(common[i + 1][j], common[i][j + 1])
    i = j = 0
    while i < len(old) or j < len(new):
        if i < len(old) and j < len(new) and old[i] == new[j]:
            yield " ", old[i]
            i, j = i + 1, j + 1
        elif j == len(new) or (i < len(old) and common[i + 1][j] >= common[i][j + 1]):
            yield "-", old[i]
            i += 1
        else:
            yield "+", new[j]
            j += 1


def similarity(a: str, b: str) -> int:
    """The best local alignment, where one long gap costs less than several short ones."""
    rows, columns = len(a) + 1, len(b) + 1
    score, down, across = ([[0] * columns for _ in range(rows)] for _ in range(3))
    for i, x in enumerate(a, 1):
        for j, y in enumerate(b, 1):
            down[i][j] = max(down[i - 1][j] - EXTEND, score[i - 1][j] - OPEN)
            across[i][j] = max(across[i][j - 1] - EXTEND, score[i][j - 1] - OPEN)
            diagonal = score[i - 1][j - 1] + (2 if x == y else -3)
            score[i][j] = max(0, diagonal, down[i][j], across[i][j])
    return max(map(max, score))


def main() -> None:
    document = [sentence() for _ in range(400)]
    counts = {" ": 0, "-": 0, "+": 0}
    reworded = total = 0
    for _ in range(REVISIONS):
        revised = revise(document)
        script = list(diff(document, revised))
        assert [line for mark, line in script if mark != "-"] == revised
        removed = None
        for mark, line in script:
            counts[mark] += 1
            if mark == "+" and removed:
                alike = similarity(removed, line)
                total += alike
                reworded += alike > len(line)
            removed = line if mark == "-" else None
        document = revised
    print(counts, reworded, total)
    print(len(document), document[-1])


main()
