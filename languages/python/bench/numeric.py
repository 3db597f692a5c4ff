"""Numeric kernels with sorting: k-means, nearest neighbours, linear equations and inversions."""

Point = tuple[float, float, float]
Matrix = list[list[float]]


def uniform(count: int, seed: int) -> list[float]:
    values = []
    for _ in range(count):
        seed = seed * 48271 % 2147483647
        values.append(seed / 2147483647)
    return values


def distance(a: Point, b: Point) -> float:
    dx, dy, dz = a[0] - b[0], a[1] - b[1], a[2] - b[2]
    return (dx * dx + dy * dy + dz * dz) ** 0.5


def k_means(points: list[Point], k: int, steps: int) -> list[Point]:
    centres = points[:k]
    for _ in range(steps):
        clusters: list[list[Point]] = [[] for _ in centres]
        for point in points:
            distances = [distance(point, centre) for centre in centres]
            clusters[distances.index(min(distances))].append(point)
        centres = []
        for cluster in clusters:
            x, y, z = (sum(axis) / len(cluster) for axis in zip(*cluster))
            centres.append((x, y, z))
    return centres


def spacing(points: list[Point], probe: Point) -> float:
    nearest = sorted(points, key=lambda point: distance(point, probe))[:10]
    return sum(distance(point, probe) for point in nearest) / len(nearest)


def solve(matrix: Matrix, right: list[float]) -> list[float]:
    """Gaussian elimination with partial pivoting."""
    size = len(matrix)
    rows = [[*row, value] for row, value in zip(matrix, right)]
    for column in range(size):
        _, pivot = max((abs(rows[r][column]), r) for r in range(column, size))
        rows[column], rows[pivot] = rows[pivot], rows[column]
        top = rows[column]
        for row in rows[column + 1 :]:
            factor = row[column] / top[column]
            for c in range(column, size + 1):
                row[c] -= factor * top[c]
    solution = [0.0] * size
    for r in reversed(range(size)):
        known = sum(rows[r][c] * solution[c] for c in range(r + 1, size))
        solution[r] = (rows[r][size] - known) / rows[r][r]
    return solution


def merge_sort(values: list[float]) -> tuple[list[float], int]:
    """The values in order, and how many pairs were out of order."""
    if len(values) < 2:
        return values, 0
    middle = len(values) // 2
    left, in_left = merge_sort(values[:middle])
    right, in_right = merge_sort(values[middle:])
    merged = []
    i = j = across = 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
            across += len(left) - i
    return merged + left[i:] + right[j:], in_left + in_right + across


def main() -> None:
    points = list(zip(uniform(5000, 101), uniform(5000, 20202), uniform(5000, 3030303)))
    print(f"{sum(x + y * z for x, y, z in k_means(points, 12, 50)):.5f}")
    print(f"{sum(spacing(points, probe) for probe in points[:320]):.5f}")
    size = 350
    cells = uniform(size * size, 4)
    matrix = [cells[at : at + size] for at in range(0, len(cells), size)]
    print(f"{sum(map(abs, solve(matrix, uniform(size, 5)))):.4f}")
    ordered, inversions = merge_sort(uniform(290000, 6))
    print(f"{ordered[len(ordered) // 2]:.6f}", inversions)


main()
