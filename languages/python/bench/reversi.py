"""Games of Reversi between two players that search with alpha-beta pruning."""

from __future__ import annotations

import random

GAMES = 150
EMPTY, BLACK, WHITE, EDGE = 0, 1, -1, 2
# A border round the board saves checks of bounds.
SQUARES = [10 * row + column for row in range(1, 9) for column in range(1, 9)]
DIRECTIONS = (-11, -10, -9, -1, 1, 9, 10, 11)


def worth(square: int) -> int:
    ring = sorted(min(n - 1, 8 - n) for n in divmod(square, 10))
    return {(0, 0): 40, (0, 1): -8, (1, 1): -15}.get((ring[0], ring[1]), 1 if ring[0] else 5)


WORTH = {square: worth(square) for square in SQUARES}


class Position:
    def __init__(self, cells: list[int], turn: int) -> None:
        self.cells = cells
        self.turn = turn

    @classmethod
    def opening(cls) -> Position:
        cells = [EMPTY if square in WORTH else EDGE for square in range(100)]
        cells[44] = cells[55] = WHITE
        cells[45] = cells[54] = BLACK
        return cls(cells, BLACK)

    def flips(self, square: int) -> list[int]:
        captured: list[int] = []
        for step in DIRECTIONS:
            end = square + step
            while self.cells[end] == -self.turn:
                end += step
            if self.cells[end] == self.turn:
                captured.extend(range(square + step, end, step))
        return captured

    def moves(self) -> list[int]:
        return [square for square in SQUARES if self.cells[square] == EMPTY and self.flips(square)]

    def play(self, square: int | None) -> Position:
        cells = self.cells.copy()
        if square is not None:
            for changed in [square, *self.flips(square)]:
                cells[changed] = self.turn
        return Position(cells, -self.turn)

    def score(self) -> int:
        return self.turn * sum(
            value * self.cells[square] for square, value in WORTH.items() if self.cells[square]
        )


class Player:
    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.nodes = 0

    def search(
        self, position: Position, depth: int, alpha: int, beta: int
    ) -> tuple[int, int | None]:
        self.nodes += 1
        if depth == 0:
            return position.score(), None
        moves = sorted(position.moves(), key=lambda square: -WORTH[square])
        if not moves:
            return -self.search(position.play(None), depth - 1, -beta, -alpha)[0], None
        best = moves[0]
        for move in moves:
            value = -self.search(position.play(move), depth - 1, -beta, -alpha)[0]
            if value > alpha:
                alpha, best = value, move
                if alpha >= beta:
                    break
        return alpha, best

    def choose(self, position: Position) -> int | None:
        return self.search(position, self.depth, alpha=-9999, beta=9999)[1]


def main() -> None:
    rng = random.Random(64)
    players = {BLACK: Player(depth=3), WHITE: Player(depth=2)}
    margins = []
    for _ in range(GAMES):
        position = Position.opening()
        for _ in range(6):
            position = position.play(rng.choice(position.moves()))
        passes = 0
        while passes < 2:
            move = players[position.turn].choose(position)
            passes = passes + 1 if move is None else 0
            position = position.play(move)
        margins.append(position.cells.count(BLACK) - position.cells.count(WHITE))
    print(sum(margin > 0 for margin in margins), sum(margins), margins[-8:])
    print([player.nodes for player in players.values()])


main()
