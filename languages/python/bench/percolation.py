"""Union-find: when a grid of opening sites first lets water through, and minimum spanning trees."""

from __future__ import annotations

import random
from operator import itemgetter

TRIALS = 300
SIDE = 100


class DisjointSets:
    def __init__(self, count: int) -> None:
        self.parent = list(range(count))
        self.size = [1] * count
        self.groups = count

    def find(self, item: int) -> int:
        parent = self.parent
        while parent[item] != item:
            parent[item] = parent[parent[item]]
            item = parent[item]
        return item

    def union(self, a: int, b: int) -> bool:
        a, b = self.find(a), self.find(b)
        if a == b:
            return False
        if self.size[a] < self.size[b]:
            a, b = b, a
        self.parent[b] = a
        self.size[a] += self.size[b]
        self.groups -= 1
        return True


def percolate(rng: random.Random) -> tuple[int, int]:
    sites = SIDE * SIDE
    top, bottom = sites, sites + 1
    sets = DisjointSets(sites + 2)
    is_open = [False] * sites + [True, True]
    closed = list(range(sites))
    while sets.find(top) != sets.find(bottom):
        pick = rng.randrange(len(closed))
        closed[pick], closed[-1] = closed[-1], closed[pick]
        site = closed.pop()
        is_open[site] = True
        row, column = divmod(site, SIDE)
        around = [site - SIDE if row else top, site + SIDE if row < SIDE - 1 else bottom]
        if column > 0:
            around.append(site - 1)
        if column < SIDE - 1:
            around.append(site + 1)
        for other in around:
            if is_open[other]:
                sets.union(site, other)
    return sites - len(closed), sets.size[sets.find(top)]


def spanning_forest(count: int, rng: random.Random) -> tuple[int, int]:
    edges = [(a, rng.randrange(count), rng.randrange(1000)) for a in range(count) for _ in range(3)]
    edges.sort(key=itemgetter(2))
    sets = DisjointSets(count)
    weight = 0
    for a, b, length in edges:
        if sets.union(a, b):
            weight += length
            if sets.groups == 1:
                break
    return weight, len({sets.find(item) for item in range(count)})


def main() -> None:
    rng = random.Random(593)
    opened, wet = zip(*(percolate(rng) for _ in range(TRIALS)))
    print(f"threshold {sum(opened) / TRIALS / SIDE**2:.4f}, {sum(wet)} sites wet")
    weights, trees = zip(*(spanning_forest(2500, rng) for _ in range(TRIALS)))
    print(sum(weights), max(weights), sum(trees))


main()
