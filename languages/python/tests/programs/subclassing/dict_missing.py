class Tally(dict):
    def __missing__(self, key):
        return 0


class Tree(dict):
    def __missing__(self, key):
        self[key] = branch = Tree()
        return branch


tally = Tally(a=1)
print(tally["z"], tally.get("z"), "z" in tally, tally, dict.__getitem__(tally, "q"))
tree = Tree()
tree["a"]["b"]["c"] = 1
print(tree, type(tree.copy()), type(tree | {}), type(Tree.fromkeys("a")).__name__)


def checksum(count):
    total = 0
    counts = Tally()
    for i in range(count):
        counts[i * i % 37] += 1
        total = (total * 31 + (counts[i % 37] + len(counts))) % 1000000007
    return total


print(checksum(700))
