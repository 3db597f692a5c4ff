def snapshots(a, *b, c=3, **d):
    first = locals()
    e = 5
    first["a"] = "changed"
    del c
    print(sorted(first), sorted(locals()), a, locals() is locals())


def with_cells():
    used, unused = 1, 2

    def inner():
        return used, locals()
    print(inner(), sorted(vars()), dir())


def comprehension(n):
    print([sorted(locals()) for i in range(n)], sorted(locals()))


class Body:
    locals()["injected"] = 1
    doubled = injected * 2


snapshots(1)
with_cells()
comprehension(1)
print(Body.doubled, locals() is globals())
