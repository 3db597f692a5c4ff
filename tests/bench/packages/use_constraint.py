"""Solves the eight queens, magic squares and a sum of words."""

from constraint import AllDifferentConstraint, ExactSumConstraint, Problem


def show(problem):
    solutions = sorted(sorted(solution.items()) for solution in problem.getSolutions())
    print(len(solutions), "solutions")
    for solution in solutions:
        print(*(f"{name}={value}" for name, value in solution))


queens = Problem()
queens.addVariables(range(8), range(8))
for right in range(8):
    for left in range(right):
        queens.addConstraint(lambda a, b, d=right - left: abs(a - b) not in (0, d), (left, right))
show(queens)

square = Problem()
square.addVariables(range(9), range(1, 10))
square.addConstraint(AllDifferentConstraint())
rows = [range(start, start + 3) for start in (0, 3, 6)]
for line in [*rows, *zip(*rows), (0, 4, 8), (2, 4, 6)]:
    square.addConstraint(ExactSumConstraint(15), list(line))
show(square)

words = Problem()
words.addVariables("tf", range(1, 10))
words.addVariables("wour", range(10))
words.addConstraint(AllDifferentConstraint())
words.addConstraint(
    lambda t, w, o, f, u, r: 2 * (100 * t + 10 * w + o) == 1000 * f + 100 * o + 10 * u + r, "twofur"
)
show(words)
