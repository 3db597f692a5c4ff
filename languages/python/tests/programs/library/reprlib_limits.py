import reprlib
from collections import deque

for value in (
    list(range(20)), (1,), set(range(9)), frozenset(), deque(range(9)), "ab" * 40, 10**60,
    dict.fromkeys("edcba", 0), [[[[[[[[1]]]]]]]], b"x" * 50, 1.5, {},
):  # fmt: skip
    print(reprlib.repr(value))
print(reprlib.Repr(maxlist=2, fillvalue="~").repr([1, 2, 3]))
print(reprlib.Repr(indent=2).repr([1, {"a": (2,), "b": []}]))


class Tree(list):
    @reprlib.recursive_repr("<loop>")
    def __repr__(self):
        return "Tree(" + ", ".join(map(repr, self)) + ")"


class Brief(reprlib.Repr):
    def repr_Tree(self, tree, level):
        return f"<tree of {len(tree)}>"


tree = Tree([1])
tree.append(tree)
print(tree, Brief().repr([tree]))
