"""An AVL tree that serves as an ordered map with ranks, behind a leaderboard."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import islice

UPDATES = 190000


class Node:
    def __init__(self, key: int, value: str) -> None:
        self.key = key
        self.value = value
        self.left: Node | None = None
        self.right: Node | None = None
        self.height = self.size = 1

    def refresh(self) -> Node:
        self.height = 1 + max(height(self.left), height(self.right))
        self.size = 1 + size(self.left) + size(self.right)
        return self

    @property
    def lean(self) -> int:
        return height(self.right) - height(self.left)

    def rotate_left(self) -> Node:
        top = self.right
        assert top is not None
        self.right = top.left
        top.left = self.refresh()
        return top.refresh()

    def rotate_right(self) -> Node:
        top = self.left
        assert top is not None
        self.left = top.right
        top.right = self.refresh()
        return top.refresh()

    def rebalance(self) -> Node:
        if self.lean > 1:
            if self.right and self.right.lean < 0:
                self.right = self.right.rotate_right()
            return self.rotate_left()
        if self.lean < -1:
            if self.left and self.left.lean > 0:
                self.left = self.left.rotate_left()
            return self.rotate_right()
        return self.refresh()


def height(node: Node | None) -> int:
    return node.height if node else 0


def size(node: Node | None) -> int:
    return node.size if node else 0


def insert(node: Node | None, key: int, value: str) -> Node:
    if node is None:
        return Node(key, value)
    if key < node.key:
        node.left = insert(node.left, key, value)
    elif key > node.key:
        node.right = insert(node.right, key, value)
    else:
        node.value = value
    return node.rebalance()


def remove(node: Node | None, key: int) -> Node | None:
    if node is None:
        raise KeyError(key)
    if key < node.key:
        node.left = remove(node.left, key)
    elif key > node.key:
        node.right = remove(node.right, key)
    elif node.left is None or node.right is None:
        return node.left or node.right
    else:
        heir = node.right
        while heir.left:
            heir = heir.left
        node.key, node.value = heir.key, heir.value
        node.right = remove(node.right, heir.key)
    return node.rebalance()


def walk(node: Node | None, low: int) -> Iterator[tuple[int, str]]:
    if node is not None:
        if node.key >= low:
            yield from walk(node.left, low)
            yield node.key, node.value
        yield from walk(node.right, low)


class OrderedMap:
    def __init__(self) -> None:
        self.root: Node | None = None

    def __len__(self) -> int:
        return size(self.root)

    def __setitem__(self, key: int, value: str) -> None:
        self.root = insert(self.root, key, value)

    def __delitem__(self, key: int) -> None:
        self.root = remove(self.root, key)

    def rank(self, key: int) -> int:
        node, below = self.root, 0
        while node:
            if key <= node.key:
                node = node.left
            else:
                below += size(node.left) + 1
                node = node.right
        return below


def main() -> None:
    rng = random.Random(1962)
    board = OrderedMap()
    scores: dict[str, int] = {}
    ranks = displaced = gaps = 0
    for turn in range(UPDATES):
        player = f"player{rng.randrange(5000)}"
        if player in scores:
            try:
                del board[scores[player]]
            except KeyError:
                displaced += 1
        score = scores[player] = scores.get(player, 0) + rng.randrange(1, 20000)
        board[score] = player
        ranks += board.rank(score)
        if turn % 20 == 0:
            gaps += sum(key - score for key, _ in islice(walk(board.root, score), 10))
    print(len(board), height(board.root), ranks, displaced, gaps)
    print(max(walk(board.root, 0)))


main()
