items = list(range(5))
for value in (1.0, True, 2**47, 2**63, -0.0, None, "a"):
    items[2] = value
    print(items)
floats = [0.5] * 3
floats.append(1)
print(floats)


def checksum(count):
    total = 0
    cells = [0] * 8
    for i in range(count):
        cells[i % 8] += 1 if i < 300 else 2**62 if i < 600 else 0.5
        total = (total * 31 + (int(cells[(i + 5) % 8]))) % 1000000007
    return total


print(checksum(900))
