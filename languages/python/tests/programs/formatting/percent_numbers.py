def fold(total, value):
    return (total * 31 + int.from_bytes(repr(value).encode())) % 1000000007


for template in (
    "%d",
    "%i",
    "%5d",
    "%-5d|",
    "%05d",
    "%+d",
    "% d",
    "%.3d",
    "%6.3d",
    "%ld",
    "%#x",
    "%#06X",
    "%#o",
):
    print(template, [template % n for n in (0, 42, -42, True, 2**64)])
for template in (
    "%f",
    "%.0f",
    "%#.0f",
    "%+08.2f",
    "%-8.1f|",
    "%e",
    "%.1E",
    "%g",
    "%#.3g",
    "%G",
):
    print(
        template, [template % x for x in (0, 2.5, -0.0, 1e-7, 1234567.0, float("inf"))]
    )
print("%d %d %u" % (3.9, -3.9, 1e20), "%*d|%*d|%.*f" % (4, 1, -4, 2, 1, 0.25))


def checksum(count):
    total = 0
    for i in range(count):
        total = fold(total, ("%04d %x %.2f" % (i - 250, i, i / 8)))
    return total


print(checksum(500))
