def shifts():
    total = 0
    for i in range(1500):
        count = i % 8 if i < 1200 else i - 1200
        total += (-i >> count) + (i << count) % 1009 + (~i & 255)
    return total


def until_negative():
    try:
        for count in range(1300, -5, -1):
            last = -1 >> count, 5 >> count
    except ValueError as error:
        return count, last, str(error)


def powers():
    return [2 ** min(3, 1297 - i) for i in range(1300)][-7:]


print(shifts(), until_negative(), powers())
