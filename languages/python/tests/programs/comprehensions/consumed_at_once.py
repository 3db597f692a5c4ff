def stop():
    raise StopIteration


def show(action):
    try:
        print(action())
    except Exception as error:
        names, tb = [], error.__traceback__
        while tb:
            names.append(tb.tb_frame.f_code.co_name)
            tb = tb.tb_next
        print(repr(error), names)


show(lambda: sum(x for x in [0.1] * 10))
show(lambda: sum(x for x in (1, True, 1e100, 1, -1e100, 2**70)))
show(lambda: sum(x for x in "ab"))
show(lambda: sum(1 // x for x in (1, 0)))
show(lambda: list(stop() for x in "a"))
show(lambda: max(x for x in ()))
show(lambda: (min(x for x in (1.0, 1, 2)), max(x for x in (2, 2.0, 1))))
show(lambda: [f() for f in tuple(lambda: x for x in "ab")])
show(lambda: "-".join(str(sum(y for y in range(x))) for x in range(5)))
rest = iter(range(6))
print(any((seen := x) > 1 for x in rest), seen, all(x < 4 for x in rest), list(rest))
sum = lambda items: type(items).__name__
show(lambda: sum(x for x in "a"))


try:

    class Unmade:
        names = [__class__ for _ in "a"]

except NameError as error:
    print(error)


class Vector:
    def __radd__(self, other):
        return "reflected"

    def __iter__(self):
        return iter([1])


items = []
items += Vector()
print(items)
