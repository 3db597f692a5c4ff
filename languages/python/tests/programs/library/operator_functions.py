import operator as op


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for name in "add sub mul truediv floordiv mod pow lshift rshift and_ or_ xor".split():
    print(name, getattr(op, name)(13, 3), getattr(op, "i" + name.rstrip("_"))(13, 3))
print([f(1, 2) for f in (op.lt, op.le, op.eq, op.ne, op.ge, op.gt, op.is_, op.is_not, op.__add__)])
print([f(-3) for f in (op.neg, op.pos, op.abs, op.invert, op.not_, op.truth, op.index, op.is_none)])
items = [1, 2, 1]
print(op.iadd(items, [3]) is items, op.concat(items, [4]), op.contains(items, 3))
op.setitem(items, 0, 9)
op.delitem(items, slice(1, 2))
print(items, op.getitem(items, -1), op.countOf("abca", "a"), op.indexOf(items, 3))
print(op.length_hint(items), op.length_hint(iter(items)), op.length_hint(1, 7), op.call(max, 1, 2))
print(op.itemgetter(1)("abc"), op.itemgetter(2, 0)("abc"), op.itemgetter(0, 1, slice(2))("abc"))
print(op.attrgetter("imag")(2j), op.attrgetter("real", "imag.real")(2j))
print(op.methodcaller("upper")("a"), op.methodcaller("split", ",", maxsplit=1)("a,b,c"))
print(op.itemgetter(1, "a"), op.attrgetter("a.b", "c"), op.methodcaller("f", 1, x=2))
attempt(lambda: op.index(1.0))
attempt(lambda: op.concat(1, 2))
attempt(lambda: op.indexOf([], 1))
attempt(lambda: op.attrgetter(1))
attempt(op.itemgetter)
