"""Graph search: breadth-first search, Dijkstra's algorithm and components on a map with walls."""

Cell = tuple[int, int]


class Heap:
    def __init__(self) -> None:
        self.items: list[tuple[int, Cell]] = []

    def __len__(self) -> int:
        return len(self.items)

    def push(self, item: tuple[int, Cell]) -> None:
        items = self.items
        at = len(items)
        items.append(item)
        while at and item < items[(at - 1) // 2]:
            items[at] = items[(at - 1) // 2]
            at = (at - 1) // 2
        items[at] = item

    def pop(self) -> tuple[int, Cell]:
        items = self.items
        last = items.pop()
        if not items:
            return last
        least, at = items[0], 0
        while (child := 2 * at + 1) < len(items):
            if child + 1 < len(items) and items[child + 1] < items[child]:
                child += 1
            if last <= items[child]:
                break
            items[at] = items[child]
            at = child
        items[at] = last
        return least


def make_map(size: int, seed: int) -> dict[Cell, int]:
    """The cost of entering each cell that is not a wall."""
    costs = {}
    for y in range(size):
        for x in range(size):
            seed = seed * 48271 % 2147483647
            if seed % 100 >= 25 or x == y:
                costs[x, y] = 1 + seed // 100 % 9
    return costs


def neighbours(costs: dict[Cell, int], cell: Cell) -> list[Cell]:
    x, y = cell
    return [near for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if near in costs]


def steps_from(costs: dict[Cell, int], start: Cell) -> dict[Cell, int]:
    steps = {start: 0}
    frontier = [start]
    while frontier:
        following = []
        for cell in frontier:
            for near in neighbours(costs, cell):
                if near not in steps:
                    steps[near] = steps[cell] + 1
                    following.append(near)
        frontier = following
    return steps


def cheapest_from(costs: dict[Cell, int], start: Cell) -> dict[Cell, int]:
    best = {start: 0}
    queue = Heap()
    queue.push((0, start))
    while queue:
        spent, cell = queue.pop()
        if spent > best[cell]:
            continue
        for near in neighbours(costs, cell):
            total = spent + costs[near]
            if near not in best or total < best[near]:
                best[near] = total
                queue.push((total, near))
    return best


def components(costs: dict[Cell, int]) -> list[list[Cell]]:
    seen = set()
    found = []
    for start in costs:
        if start in seen:
            continue
        seen.add(start)
        members, stack = [], [start]
        while stack:
            cell = stack.pop()
            members.append(cell)
            for near in neighbours(costs, cell):
                if near not in seen:
                    seen.add(near)
                    stack.append(near)
        found.append(members)
    return found


def main() -> None:
    islands = steps = spent = 0
    for seed in range(1, 38):
        costs = make_map(150, seed)
        parts = components(costs)
        start = max(parts, key=len)[0]
        islands += len(parts)
        steps += sum(steps_from(costs, start).values())
        spent += sum(cheapest_from(costs, start).values())
    print(islands, steps, spent)


main()
