def accumulate(switch, value):
    total = 0
    for i in range(1500):
        total += value if i == switch else i
    return total


for switch, value in ((-1, 0), (1200, 0.5), (1300, 2**70), (1400, 1j), (1499, True), (0, -0.0)):
    print(accumulate(switch, value))


def double(x):
    return x + x


values = [1] * 1200 + [1.5, "a", [0], (1,), b"b", True] * 50
results = [double(value) for value in values]
print(results[1198:1207], results[-1])
