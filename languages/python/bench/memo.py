"""Dynamic programming over dicts: edit distance, a knapsack, word breaks and domino tilings."""


def numbers(count: int, limit: int, seed: int) -> list[int]:
    result = []
    for _ in range(count):
        seed = seed * 48271 % 2147483647
        result.append(seed % limit)
    return result


def edit_distance(a: str, b: str) -> int:
    known: dict[tuple[int, int], int] = {}

    def distance(i: int, j: int) -> int:
        if i == 0 or j == 0:
            return i + j
        if (i, j) not in known:
            known[i, j] = min(
                distance(i - 1, j) + 1,
                distance(i, j - 1) + 1,
                distance(i - 1, j - 1) + (a[i - 1] != b[j - 1]),
            )
        return known[i, j]

    return distance(len(a), len(b))


def knapsack(items: list[tuple[int, int]], capacity: int) -> int:
    best = {0: 0}
    for weight, value in items:
        for used, worth in list(best.items()):
            total = used + weight
            if total <= capacity and best.get(total, -1) < worth + value:
                best[total] = worth + value
    return max(best.values())


def word_breaks(text: str, words: set[str], known: dict[str, int]) -> int:
    if not text:
        return 1
    try:
        return known[text]
    except KeyError:
        ends = range(1, min(len(text), 5) + 1)
        ways = sum(word_breaks(text[end:], words, known) for end in ends if text[:end] in words)
        known[text] = ways % 1000003
        return known[text]


def tilings(width: int, height: int) -> int:
    """A state says which of the next `width` cells are covered."""
    states = {0: 1}
    for _ in range(height):
        for column in range(width):
            bit = 1 << column
            following: dict[int, int] = {}
            for covered, ways in states.items():
                options = [covered ^ bit]
                if column + 1 < width and not covered & (3 << column):
                    options.append(covered | bit << 1)
                for option in options:
                    following[option] = (following.get(option, 0) + ways) % 1000000007
            states = following
    return states[0]


def strand(length: int, seed: int) -> str:
    return "".join("acgt"[n] for n in numbers(length, 4, seed))


def main() -> None:
    edits = sum(edit_distance(strand(120, seed), strand(130, seed + 99)) for seed in range(1, 96))
    items = [(w + 20, v) for w, v in zip(numbers(220, 700, 5), numbers(220, 1000, 6))]
    words = {strand(1 + seed % 5, seed) for seed in range(1, 400)} | set("acgt")
    breaks = sum(word_breaks(strand(150, seed), words, {}) for seed in range(1, 1700))
    print(edits, knapsack(items, 30000), breaks, tilings(12, 200))


main()
