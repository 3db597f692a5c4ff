"""Linear algebra on a small matrix class: QR, Cholesky, eigenvalues and conjugate gradients."""

from __future__ import annotations

import math
import random

PROBLEMS = 450
ORDER = 36

Vector = list[float]


def dot(u: Vector, v: Vector) -> float:
    return sum(a * b for a, b in zip(u, v))


def add_scaled(u: Vector, factor: float, v: Vector) -> Vector:
    return [a + factor * b for a, b in zip(u, v)]


class Matrix:
    def __init__(self, rows: list[Vector]) -> None:
        self.rows = rows

    @classmethod
    def diagonal(cls, order: int, value: float) -> Matrix:
        return cls([[value if i == j else 0.0 for j in range(order)] for i in range(order)])

    def __getitem__(self, index: tuple[int, int]) -> float:
        i, j = index
        return self.rows[i][j]

    def __setitem__(self, index: tuple[int, int], value: float) -> None:
        i, j = index
        self.rows[i][j] = value

    def __add__(self, other: Matrix) -> Matrix:
        return Matrix([add_scaled(u, 1.0, v) for u, v in zip(self.rows, other.rows)])

    def __matmul__(self, other: Matrix) -> Matrix:
        columns = other.transposed().rows
        return Matrix([[dot(row, column) for column in columns] for row in self.rows])

    def transposed(self) -> Matrix:
        return Matrix([list(column) for column in zip(*self.rows)])

    def qr(self) -> tuple[Matrix, Matrix]:
        basis: list[Vector] = []
        r = Matrix.diagonal(len(self.rows), 0.0)
        for j, column in enumerate(self.transposed().rows):
            for i, unit in enumerate(basis):
                r[i, j] = dot(unit, column)
                column = add_scaled(column, -r[i, j], unit)
            r[j, j] = length = math.sqrt(dot(column, column))
            basis.append([x / length for x in column])
        return Matrix(basis).transposed(), r

    def cholesky(self) -> Matrix:
        order = len(self.rows)
        lower = Matrix.diagonal(order, 0.0)
        for i in range(order):
            for j in range(i + 1):
                rest = self[i, j]
                for k in range(j):
                    rest -= lower[i, k] * lower[j, k]
                lower[i, j] = math.sqrt(rest) if i == j else rest / lower[j, j]
        return lower


def conjugate_gradients(a: Matrix, b: Vector) -> Vector:
    x = [0.0] * len(b)
    residual = direction = b
    error = dot(b, b)
    while error > 1e-22:
        image = [dot(row, direction) for row in a.rows]
        step = error / dot(direction, image)
        x = add_scaled(x, step, direction)
        residual = add_scaled(residual, -step, image)
        previous, error = error, dot(residual, residual)
        direction = add_scaled(residual, error / previous, direction)
    return x


def main() -> None:
    rng = random.Random(5)
    log_determinant = norm = largest = 0.0
    for _ in range(PROBLEMS):
        noise = Matrix([[rng.random() - 0.5 for _ in range(ORDER)] for _ in range(ORDER)])
        a = noise @ noise.transposed() + Matrix.diagonal(ORDER, 1.0)
        lower = a.cholesky()
        log_determinant += 2 * sum(math.log(lower[i, i]) for i in range(ORDER))
        x = conjugate_gradients(a, [rng.random() for _ in range(ORDER)])
        norm += math.sqrt(dot(x, x))
        for _ in range(4):
            q, r = a.qr()
            a = r @ q
        largest += max(a[i, i] for i in range(ORDER))
    print(f"{log_determinant / PROBLEMS:.3f} {norm / PROBLEMS:.4f} {largest / PROBLEMS:.3f}")


main()
