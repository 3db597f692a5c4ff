"""Breadth-first search for the shortest way to collect every key in mazes with locked doors."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Iterator

LEVELS = 210
WIDTH, HEIGHT = 41, 31
KEYS = "abcdef"

Cell = tuple[int, int]


def carve(rng: random.Random) -> dict[Cell, str]:
    floor = {(1, 1): "."}
    trail = [(1, 1)]
    while trail:
        x, y = trail[-1]
        options = [
            (nx, ny)
            for nx, ny in ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2))
            if 0 < nx < WIDTH and 0 < ny < HEIGHT and (nx, ny) not in floor
        ]
        if not options:
            trail.pop()
            continue
        nx, ny = rng.choice(options)
        floor[(x + nx) // 2, (y + ny) // 2] = floor[nx, ny] = "."
        trail.append((nx, ny))
    # A perfect maze has only one route, so knock down some walls.
    for _ in range(90):
        floor[rng.randrange(1, WIDTH - 1), rng.randrange(1, HEIGHT - 1)] = "."
    return floor


def furnish(floor: dict[Cell, str], rng: random.Random) -> None:
    free = sorted(floor)[1:]
    for item in KEYS + KEYS.upper() * 2:
        floor[free.pop(rng.randrange(len(free)))] = item


def neighbours(cell: Cell) -> Iterator[Cell]:
    x, y = cell
    yield x + 1, y
    yield x, y + 1
    yield x - 1, y
    yield x, y - 1


def collect(floor: dict[Cell, str]) -> tuple[int | None, int]:
    start = ((1, 1), "")
    distance = {start: 0}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        cell, held = state
        if len(held) == len(KEYS):
            return distance[state], len(distance)
        for step in neighbours(cell):
            tile = floor.get(step)
            if tile is None or (tile.isupper() and tile.lower() not in held):
                continue
            keys = held
            if tile.islower() and tile not in held:
                keys = "".join(sorted(held + tile))
            if (step, keys) not in distance:
                distance[step, keys] = distance[state] + 1
                queue.append((step, keys))
    return None, len(distance)


def main() -> None:
    rng = random.Random(11)
    lengths = []
    explored = 0
    for _ in range(LEVELS):
        floor = carve(rng)
        furnish(floor, rng)
        length, states = collect(floor)
        explored += states
        if length is not None:
            lengths.append(length)
    print(f"{len(lengths)} of {LEVELS} levels solved, {explored} states")
    print(min(lengths), max(lengths), sum(lengths))


main()
