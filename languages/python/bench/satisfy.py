"""A SAT solver with watched literals and clause learning, run on random formulas."""

from __future__ import annotations

import random

FORMULAS = 270
VARIABLES = 80


class Solver:
    def __init__(self, clauses: list[list[int]]) -> None:
        self.watches: dict[int, list[list[int]]] = {}
        self.true: set[int] = set()
        self.trail: list[int] = []
        self.decisions: list[int] = []
        self.level = [0] * (VARIABLES + 1)
        self.reason: dict[int, list[int]] = {}
        self.activity = [0.0] * (VARIABLES + 1)
        self.bump = 1.0
        self.head = self.conflicts = 0
        for clause in clauses:
            self.watch(list(clause))

    def watch(self, clause: list[int]) -> None:
        for literal in clause[:2]:
            self.watches.setdefault(literal, []).append(clause)

    def assign(self, literal: int, reason: list[int]) -> None:
        self.true.add(literal)
        self.trail.append(literal)
        self.level[abs(literal)] = len(self.decisions)
        self.reason[literal] = reason

    def propagate(self) -> list[int] | None:
        while self.head < len(self.trail):
            false = -self.trail[self.head]
            self.head += 1
            watching = self.watches.get(false, [])
            kept = self.watches[false] = []
            for position, clause in enumerate(watching):
                if clause[0] == false:
                    clause[0], clause[1] = clause[1], clause[0]
                if clause[0] in self.true:
                    kept.append(clause)
                    continue
                for k in range(2, len(clause)):
                    if -clause[k] not in self.true:
                        clause[1], clause[k] = clause[k], clause[1]
                        self.watches.setdefault(clause[1], []).append(clause)
                        break
                else:
                    if -clause[0] in self.true:
                        kept.extend(watching[position:])
                        return clause
                    kept.append(clause)
                    self.assign(clause[0], clause)
        return None

    def analyse(self, conflict: list[int]) -> list[int]:
        blamed = set(conflict)
        for literal in reversed(self.trail):
            if -literal not in blamed:
                continue
            if sum(self.level[abs(other)] == len(self.decisions) for other in blamed) == 1:
                break
            blamed.remove(-literal)
            blamed.update(other for other in self.reason[literal] if other != literal)
            self.activity[abs(literal)] += self.bump
        for literal in blamed:
            self.activity[abs(literal)] += self.bump
        self.bump *= 1.05
        return sorted(blamed, key=lambda other: (-self.level[abs(other)], other))

    def backjump(self, level: int) -> None:
        self.head = self.decisions[level]
        self.true.difference_update(self.trail[self.head :])
        del self.trail[self.head :], self.decisions[level:]

    def solve(self) -> bool:
        while True:
            if conflict := self.propagate():
                self.conflicts += 1
                if not self.decisions:
                    return False
                learned = self.analyse(conflict)
                if len(learned) > 1:
                    self.backjump(self.level[abs(learned[1])])
                    self.watch(learned)
                else:
                    self.backjump(0)
                self.assign(learned[0], learned)
                continue
            free = [
                v for v in range(1, VARIABLES + 1) if v not in self.true and -v not in self.true
            ]
            if not free:
                return True
            self.decisions.append(len(self.trail))
            self.assign(-max(free, key=self.activity.__getitem__), [])


def random_clause(rng: random.Random) -> list[int]:
    chosen: list[int] = []
    while len(chosen) < 3:
        if (variable := rng.randrange(1, VARIABLES + 1)) not in chosen:
            chosen.append(variable)
    return [variable * rng.choice((1, -1)) for variable in chosen]


def main() -> None:
    rng = random.Random(426)
    satisfiable = conflicts = positives = 0
    for _ in range(FORMULAS):
        # Formulas are hardest at about this many clauses for each variable.
        clauses = [random_clause(rng) for _ in range(int(VARIABLES * 4.26))]
        solver = Solver(clauses)
        if solver.solve():
            assert all(any(literal in solver.true for literal in clause) for clause in clauses)
            satisfiable += 1
            positives += sum(literal > 0 for literal in solver.trail)
        conflicts += solver.conflicts
    print(f"{satisfiable} of {FORMULAS} satisfiable, {conflicts} conflicts, {positives} true")


main()
