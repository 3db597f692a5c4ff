"""Builds and walks many short-lived binary trees beside a long-lived one."""

from __future__ import annotations


class Node:
    def __init__(self, left: Node | None, right: Node | None) -> None:
        self.left = left
        self.right = right

    def count(self) -> int:
        if self.left is None:
            return 1
        assert self.right is not None
        return 1 + self.left.count() + self.right.count()


def build(depth: int) -> Node:
    if depth == 0:
        return Node(None, None)
    return Node(build(depth - 1), build(depth - 1))


def run() -> None:
    long_lived = build(16)
    repeats = 524288
    for depth in range(4, 17, 4):
        total = 0
        for _ in range(repeats):
            total += build(depth).count()
        print(total)
        repeats //= 16
    print(long_lived.count())


run()
