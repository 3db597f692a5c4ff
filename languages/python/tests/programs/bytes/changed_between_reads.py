import random

random.seed(4)
array, checksum = bytearray(), 0
for step in range(6000):
    size, piece = len(array), bytes(random.choices(b"abc", k=random.choice([0, 1, 2, 9, 700])))
    start, stop = sorted(random.randint(0, size) for _ in range(2))
    match random.randrange(9):
        case 0 | 1:
            array += piece
        case 2:
            del array[: min(stop, 900)]
        case 3:
            array[:start] = piece
        case 4:
            array[start : start + 3] = piece
        case 5 if size:
            array[start - 1] = array.pop(0) if start > 1 and start < size else 100
        case 6:
            with memoryview(array) as view:
                view[start:stop] = bytes(array[start:stop][::-1])
        case 7:
            array[::2] = array[::-2][: (size + 1) // 2]
        case _:
            array.reverse()
    found = (
        array.find(b"abc", start),
        array.rfind(97, 0, stop),
        array.count(b"b", start, stop),
        array.startswith((b"a", b"cb"), start),
        b"cc" in array,
        sum(array[-5:]),
        len(array.split(b"a")),
    )
    checksum = (checksum * 31 + sum(found)) % 1000003
    if step % 1000 == 0:
        print(len(array), found, checksum)

# These are quadratic if the rest is moved, or if a search takes a copy.
queue, taken = bytearray(b"line\n" * 400_000), 0
while (end := queue.find(b"\n")) >= 0 and taken < 100_000:
    del queue[: end + 1]
    queue.append(120)
    taken += queue.startswith(b"line")
print(taken, len(queue), checksum)
