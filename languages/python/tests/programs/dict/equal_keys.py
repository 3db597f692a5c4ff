table = {1: "int"}
table[1.0] = "float"
table[True] = "bool"
table[1 + 0j] = "complex"
print(table, {False: 1, 0: 2, -0.0: 3}, {2.0**70: "big"}[2**70])
print({-1: "a", -2: "b", 2**61 - 1: "c", 0: "d"}, {"a": 1, b"b": 2, ("a",): 3})
print(2**53 + 1 in {2.0**53: 0}, {frozenset("ab"): 1}[frozenset("ba")])


def checksum(count):
    total = 0
    counts = {}
    for i in range(count):
        key = (int, float, complex)[i // 200](i % 13)
        counts[key] = counts.get(key, 0) + 1
        total = (total * 31 + (counts[i % 13] + len(counts))) % 1000000007
    return total


print(checksum(600))
