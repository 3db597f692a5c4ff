"""A* search that solves scrambled fifteen puzzles."""

from __future__ import annotations

import heapq
import random
from collections import Counter

PUZZLES = 780
SIDE = 4
GOAL = (*range(1, SIDE * SIDE), 0)
OFFSETS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

Board = tuple[int, ...]


def moves(board: Board) -> list[tuple[str, Board]]:
    blank = board.index(0)
    row, column = divmod(blank, SIDE)
    result = []
    for name, (down, right) in OFFSETS.items():
        if 0 <= row + down < SIDE and 0 <= column + right < SIDE:
            other = blank + down * SIDE + right
            tiles = list(board)
            tiles[blank], tiles[other] = tiles[other], tiles[blank]
            result.append((name, tuple(tiles)))
    return result


def estimate(board: Board) -> int:
    return sum(
        abs(place // SIDE - (tile - 1) // SIDE) + abs(place % SIDE - (tile - 1) % SIDE)
        for place, tile in enumerate(board)
        if tile
    )


def scramble(rng: random.Random, steps: int) -> Board:
    previous = board = GOAL
    for _ in range(steps):
        choices = [after for _, after in moves(board) if after != previous]
        previous, board = board, rng.choice(choices)
    return board


def solve(start: Board) -> tuple[str, int]:
    frontier = [(estimate(start), 0, start)]
    cost = {start: 0}
    came_from: dict[Board, tuple[str, Board]] = {}
    while frontier:
        _, depth, board = heapq.heappop(frontier)
        if board == GOAL:
            break
        if -depth > cost[board]:
            continue
        for name, after in moves(board):
            steps = cost[board] + 1
            if after not in cost or steps < cost[after]:
                cost[after] = steps
                came_from[after] = name, board
                # Among equal estimates, the deeper board is likely nearer the goal.
                heapq.heappush(frontier, (steps + estimate(after), -steps, after))
    path = []
    while board != start:
        name, board = came_from[board]
        path.append(name)
    return "".join(reversed(path)), len(cost)


def main() -> None:
    rng = random.Random(15)
    solutions = [solve(scramble(rng, 24)) for _ in range(PUZZLES)]
    print(sum(seen for _, seen in solutions), "boards seen")
    print(sorted(Counter("".join(path for path, _ in solutions)).items()))
    print(max(solutions, key=lambda solution: solution[1]))


main()
