"""Counts move trees, replays a game, and plays random games to their end."""

import random

import chess


def count(board, depth):
    if depth == 0:
        return 1
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += count(board, depth - 1)
        board.pop()
    return total


print(count(chess.Board(), 3))
print(count(chess.Board("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"), 4))

board = chess.Board()
for move in ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"]:
    board.push_san(move)
print(board, board.unicode(), board.outcome(), sep="\n")
try:
    board.push_san("Ke7")
except ValueError as error:
    print(type(error).__name__, error)

dice = random.Random(2)
for _ in range(8):
    board = chess.Board()
    while not board.is_game_over():
        board.push(dice.choice(list(board.legal_moves)))
    print(board.fen(), board.result(), chess.Board().variation_san(board.move_stack[:12]))
