class Node:
    def __init__(self, value, link):
        self.value, self.link = value, link


def run():
    kept = []
    for i in range(1600):
        shared = [i, i / 2]
        first = Node(shared, None)
        second = Node((shared, {"i": i}), first)
        first.link = second
        if i > 1200 and i % 130 == 0:
            kept.append(second)
        shared[0] += 1
    return kept


for node in run():
    print(node.value, node.link.link is node, node.link.value is node.value[0])
