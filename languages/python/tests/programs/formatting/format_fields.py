class Point:
    x = 3
    tags = ("a", "b")


print(
    "{} {}".format(1, "b", "unused"),
    "{1}{0}{1}".format("a", "b"),
    "{} {é}".format(1, é=2),
)
print(
    "{0.x} {0.tags[1]} {p.x.real}".format(Point, p=Point()),
    "{.imag}{[0]}".format(2j, "z"),
)
print("{0[key]} {0[1]} {0[-1]} {0[a:b]}".format({"key": 1, 1: 2, "-1": 3, "a:b": 4}))
print("{!r} {!s:>3} {!a}".format("é", "é", "é"), "{{{}}} }}{{".format(1))
print("{:{}.{}f}|{v:{fill}^{w}}".format(2.5, 7, 2, v="v", fill="-", w=5))
