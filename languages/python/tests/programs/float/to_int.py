import sys


for x in (
    0.9,
    -0.9,
    2.5,
    -2.5,
    2.0**31,
    -(2.0**47) - 1.5,
    2.0**63,
    -(2.0**63),
    2.0**64,
    1e30,
):
    print(x, int(x), x.__trunc__(), x.__floor__(), x.__ceil__())
print(int(sys.float_info.max) == 2**1024 - 2**971, int(5e-324))


def checksum(count):
    total = 0
    x = 0.37
    for i in range(count):
        x *= -1.125
        total = (total * 31 + (int(x))) % 1000000007
        total = (total * 31 + (round(x))) % 1000000007
        total = (total * 31 + (x.__floor__())) % 1000000007
    return total


print(checksum(500))
