words = ["pear", "Fig", "apple", "kiwi", "date", "Plum", "yam"]
for options in (
    {},
    {"key": str.lower},
    {"key": len},
    {"key": len, "reverse": True},
    {"key": None},
):
    items = words.copy()
    print(items.sort(**options), items)
calls = []
words.sort(key=lambda word: calls.append(word) or (-len(word), word))
print(calls, words)
numbers = [1, 1.0, True, 0, -0.0, False, 2**70, -1e30]
print(sorted(numbers), sorted(numbers, reverse=True))
numbers.reverse()
print(numbers)
records = [("b", 2), ("a", 2), ("c", 1), ("a", 1)]
records.sort(key=lambda record: record[0])
records.sort(key=lambda record: record[1], reverse=True)
print(records)
