"""Cellular automata on an unbounded plane, kept as sets of cells and run at module level."""

from __future__ import annotations

import random
from collections import Counter
from itertools import product

GENERATIONS = 960
RULES = {"life": "B3/S23", "high life": "B36/S23", "day and night": "B3678/S34678"}
AROUND = [(dx, dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy]

Cells = set[tuple[int, int]]


def parse_rule(text: str) -> tuple[set[int], set[int]]:
    born, survives = text.split("/")
    return set(map(int, born[1:])), set(map(int, survives[1:]))


def islands(cells: Cells) -> list[int]:
    left = set(cells)
    sizes = []
    while left:
        edge = {left.pop()}
        count = 0
        while edge:
            count += len(edge)
            edge = {(x + dx, y + dy) for x, y in edge for dx, dy in AROUND} & left
            left -= edge
        sizes.append(count)
    return sorted(sizes, reverse=True)


def extent(cells: Cells) -> str:
    if not cells:
        return "empty"
    xs, ys = zip(*cells)
    return f"{max(xs) - min(xs) + 1}x{max(ys) - min(ys) + 1}"


rng = random.Random(1970)
for name, rule in RULES.items():
    births, survivals = parse_rule(rule)
    alive = {(x, y) for x in range(60) for y in range(60) if rng.random() < 0.47}
    visited = set(alive)
    changes = pieces = 0
    for generation in range(GENERATIONS):
        crowding = Counter((x + dx, y + dy) for x, y in alive for dx, dy in AROUND)
        following = set()
        for cell, count in crowding.items():
            if count in (survivals if cell in alive else births):
                following.add(cell)
        changes += len(alive ^ following)
        visited |= following
        alive = following
        if generation % 10 == 0:
            pieces += len(islands(alive))
    print(
        f"{name:14}", len(alive), len(visited), changes, pieces, extent(alive), islands(alive)[:3]
    )
