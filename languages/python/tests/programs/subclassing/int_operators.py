class Mod7(int):
    def __add__(self, other):
        return Mod7(super().__add__(other) % 7)

    def __radd__(self, other):
        return Mod7((other + int(self)) % 7)

    def __gt__(self, other):
        return "reflected"


print(
    Mod7(5) + 4,
    4 + Mod7(5),
    4.0 + Mod7(5),
    Mod7(5) * 4,
    1 < Mod7(0),
    sum([Mod7(6), 6, 6]),
)


def checksum(count):
    total = 0
    value = 0
    for i in range(count):
        value += Mod7(1) if i == 500 else i
        total = (total * 31 + (int(value))) % 1000000007
    return total


print(checksum(800))
