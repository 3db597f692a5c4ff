for a in (False, True):
    for b in (False, True):
        print(
            a & b, a | b, a ^ b, a + b, a - b, a * b, a**b, a << b, a < b, a & 1, 0 | b
        )
    print(
        -a,
        +a,
        abs(a),
        int(a),
        float(a),
        a // 1,
        a % 2,
        a / 1,
        hash(a),
        "ab"[a],
        "x" * a,
    )
print(isinstance(True, int), bool.__mro__, {1: "a", True: "b"}, sum([True, True]))


def checksum(count):
    total = 0
    for i in range(count):
        flag = i % 3 == 0
        other = i % 5 < 2
        total = (total * 31 + (flag + other)) % 1000000007
        total = (total * 31 + ((flag ^ other) is True)) % 1000000007
        total = (total * 31 + ((flag & 1) is True)) % 1000000007
        total = (total * 31 + (-flag * i)) % 1000000007
    return total


print(checksum(600))
