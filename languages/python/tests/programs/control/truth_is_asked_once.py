from itertools import product


class Loud:
    def __init__(self, name, truth):
        self.name, self.truth = name, truth

    def __bool__(self):
        asked.append(self.name)
        return self.truth


for truths in product([False, True], repeat=4):
    a, b, c, d = map(Loud, "abcd", truths)
    asked = []
    results = (a and b) or c, (a or b) and c, ((a or b) and c) or d, (a and (b or c)) or d, a or (b and c)
    print(*[result.name for result in results], "".join(asked))
