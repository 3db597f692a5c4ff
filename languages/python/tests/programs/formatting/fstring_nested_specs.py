def fold(total, value):
    return (total * 31 + int.from_bytes(repr(value).encode())) % 1000000007


def note(value):
    print("evaluating", value)
    return value


for align in "<^>":
    for width in (1, 8):
        print(f"[{3.14159:*{align}{width}.{3}f}] [{'é':{align}{width}}]")
print(f"{note(1)} {note(2.5):{note(6)}.{note(2)}f} {note('end')}")


def checksum(count):
    total = 0
    for i in range(count):
        total = fold(total, (f"{i:{'0' if i % 2 else ''}{i % 7 + 1}{'dxob'[i % 4]}}"))
    return total


print(checksum(400))
