"""Generator pipelines: sensor readings filtered, merged and grouped; tree walks; combinations."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Iterator

Reading = tuple[int, str, int]


def noise(seed: int) -> "Iterator[int]":
    while True:
        seed = seed * 48271 % 2147483647
        yield seed


def sensor(name: str, seed: int) -> "Iterator[Reading]":
    time = 0
    for n in noise(seed):
        time += 1 + n % 7
        yield time, name, n % 1000 - 50


def until(end: int, readings: "Iterable[Reading]") -> "Iterator[Reading]":
    for reading in readings:
        if reading[0] >= end:
            return
        yield reading


def merge(left: "Iterator[Reading]", right: "Iterator[Reading]") -> "Iterator[Reading]":
    a, b = next(left), next(right)
    while True:
        if a <= b:
            yield a
            a = next(left)
        else:
            yield b
            b = next(right)


def by_minute(readings: "Iterable[Reading]") -> "Iterator[list[int]]":
    batch: list[int] = []
    minute = 0
    for time, _, value in readings:
        if time // 60 != minute and batch:
            yield batch
            batch, minute = [], time // 60
        batch.append(value)
    yield batch


def smoother() -> "Generator[int, int, None]":
    level = 0
    while True:
        level += ((yield level) - level) // 4


def summarise(end: int) -> int:
    indoors = merge(sensor("hall", 1), sensor("attic", 2))
    outdoors = merge(sensor("roof", 3), sensor("yard", 4))
    valid = (reading for reading in until(end, merge(indoors, outdoors)) if reading[2] >= 0)
    smooth = smoother()
    next(smooth)
    smoothed = ((time, name, smooth.send(value)) for time, name, value in valid)
    return sum(max(batch) - min(batch) for batch in by_minute(smoothed))


class Folder:
    def __init__(self, depth: int, source: "Iterator[int]") -> None:
        self.sizes = [next(source) % 5000 for _ in range(next(source) % 5)]
        self.folders = [Folder(depth - 1, source) for _ in range(3 if depth else 0)]

    def walk(self) -> "Iterator[int]":
        yield from self.sizes
        for folder in self.folders:
            yield from folder.walk()


def combinations(items: list[int], count: int) -> "Iterator[tuple[int, ...]]":
    if count == 0:
        yield ()
        return
    for at, item in enumerate(items):
        for rest in combinations(items[at + 1 :], count - 1):
            yield (item, *rest)


def main() -> None:
    print(summarise(1700000))
    root = Folder(8, noise(5))
    print(sum(size for least in range(0, 5000, 40) for size in root.walk() if size > least))
    hands = combinations(list(range(1, 31)), 6)
    print(sum(1 for hand in hands if sum(hand) % 7 == 0 and any(card % 13 == 0 for card in hand)))
    pairs = zip(range(1400000), map(str, filter(lambda n: n % 3, noise(6))))
    print(sum(at for at, digits in pairs if digits.endswith("7")))


main()
