import sys

builtins = sys.modules["builtins"]
original = len


def run(items):
    total = 0
    for i in range(2000):
        total += len(items)
        if i == 1200:
            globals()["len"] = lambda items: 100
        elif i == 1400:
            del globals()["len"]
        elif i == 1600:
            builtins.len = sum
        elif i == 1800:
            builtins.len = original
    return total


print(run([10, 20]))
