def every(a, b=2, /, c=3, *rest, d, e=5, **more):
    print(a, b, c, rest, d, e, more)


every(1, d=4)
every(1, 2, 3, 4, 5, e=6, d=7)
every(1, c=0, d=1, a="a", b="b")
every(*"ab", *[1, 2], **{"d": 0}, z=1, **{"y": 2})
every(d=1, *range(2))
every(0, d=0, rest=1, more=2)
every(0, **{"d": 0, "not a name": 1})


def names(**given):
    given["added"] = 1
    return list(given)


source = {"z": 1, "a": 2}
print(names(**source), source)
print((lambda *args: args)(*[]), (lambda *args: args)(*[1]))
