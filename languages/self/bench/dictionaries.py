"""Counts, looks up and removes integer and string keys."""


class Benchmark:
    def __init__(self) -> None:
        self.seed = 1

    def random(self, limit: int) -> int:
        self.seed = self.seed * 16807 % 2147483647
        return self.seed % limit

    def integer_keys(self) -> int:
        total = 0
        counts: dict[int, int] = {}
        for _ in range(50000):
            key = self.random(20000)
            counts[key] = counts.get(key, 0) + 1
        for key in range(0, 20000, 3):
            if counts.get(key) is not None:
                del counts[key]
        for key, count in counts.items():
            total += count * key
        return total + len(counts)

    def string_keys(self) -> int:
        total = 0
        counts: dict[str, int] = {}
        for _ in range(50000):
            word = "word" + str(self.random(5000))
            counts[word] = counts.get(word, 0) + 1
        for word, count in counts.items():
            total += count * len(word)
        return total + len(counts)

    def run(self) -> None:
        integers = strings = 0
        for _ in range(240):
            integers += self.integer_keys()
            strings += self.string_keys()
        print(integers)
        print(strings)


Benchmark().run()
