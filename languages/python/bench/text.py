"""Text processing: word counts, an index, anagrams, line wrapping and a report from a log."""

SYLLABLES = ["ka", "to", "mi", "ra", "sen", "lo", "ve", "qui", "an", "dor", "é", "ti", "ul", "ber"]


class Dice:
    def __init__(self, seed: int) -> None:
        self.seed = seed

    def below(self, limit: int) -> int:
        self.seed = self.seed * 48271 % 2147483647
        return self.seed % limit


def write_book(dice: Dice) -> str:
    words = [
        "".join(SYLLABLES[dice.below(len(SYLLABLES))] for _ in range(1 + dice.below(4)))
        for _ in range(5000)
    ]
    lines = []
    for _ in range(3000):
        line = " ".join(words[dice.below(1 + dice.below(5000))] for _ in range(4 + dice.below(14)))
        lines.append(line.capitalize().replace("o ", "o, ") + ".?!"[dice.below(3)])
    return "\n".join(lines)


def write_log(dice: Dice) -> str:
    log = ""
    for second in range(6000):
        path = "/".join(SYLLABLES[dice.below(5)] for _ in range(2))
        status = (200, 200, 200, 404, 500)[dice.below(5)]
        log += f"{second // 60:02d}:{second % 60:02d} GET /{path}?id={dice.below(999)} "
        log += f"status={status};bytes={dice.below(50000)}\n"
    return log


def index_words(book: str) -> dict[str, list[int]]:
    index: dict[str, list[int]] = {}
    for number, line in enumerate(book.splitlines(), start=1):
        for word in line.lower().split():
            index.setdefault(word.strip(".,?!"), []).append(number)
    return index


def commonest_pairs(book: str) -> list[str]:
    counts: dict[str, int] = {}
    words = book.split()
    for at in range(len(words) - 1):
        pair = words[at][-2:] + " " + words[at + 1][:2].upper()
        counts[pair] = counts.get(pair, 0) + 1
    return sorted(counts, key=lambda pair: (-counts[pair], pair))[:50]


def anagrams(words: list[str]) -> list[str]:
    groups: dict[str, list[str]] = {}
    for word in words:
        groups.setdefault("".join(sorted(word)), []).append(word)
    return [", ".join(sorted(group)) for group in groups.values() if len(group) > 2]


def wrap(book: str, width: int) -> list[str]:
    lines, line = [], ""
    for word in book.split():
        if len(line) + len(word) >= width:
            lines.append(line.rstrip().center(width))
            line = ""
        line += word + " "
    return [*lines, line]


def report(log: str) -> list[str]:
    sizes: dict[str, list[int]] = {}
    for line in log.splitlines():
        _, _, url, details = line.split(" ")
        fields = {key: int(value) for key, value in (f.split("=") for f in details.split(";"))}
        if fields["status"] < 400 and not url.endswith("0"):
            sizes.setdefault(url.partition("?")[0], []).append(fields["bytes"])
    return [
        f"{path:<12}{len(each):>6}{sum(each) / len(each):12,.1f}"
        for path, each in sorted(sizes.items())
    ]


def main() -> None:
    checksum = 0
    for seed in range(1, 36):
        dice = Dice(seed)
        book = write_book(dice)
        index = index_words(book)
        lines = [f"{word}: {' '.join(map(str, index[word][:5]))}" for word in sorted(index)]
        lines += commonest_pairs(book) + anagrams(list(index)) + wrap(book, 72)
        lines += report(write_log(dice))
        for line in lines:
            checksum = (checksum * 31 + sum(line.encode())) % 1000000007
    print(checksum)


main()
