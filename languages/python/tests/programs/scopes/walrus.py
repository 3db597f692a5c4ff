data = iter([3, 1, 0, 9])
while (item := next(data)) > 0:
    print(item)
print(item, (a := (b := 2) + 1), a, b)


def search(words):
    if any((hit := word).startswith("b") for word in words):
        return hit


def running(values):
    total = 0
    return [total := total + value for value in values], total


def into_global():
    global last
    [[last := (i, j) for j in range(2)] for i in range(2)]


into_global()
print(search(["a", "be", "by"]), running([1, 2, 3]), last)
print([10, 20][index := 1], index, f"{(width := 4):>{width}}")
