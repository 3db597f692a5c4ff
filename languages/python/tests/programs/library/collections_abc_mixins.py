from collections import OrderedDict, abc, deque


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


samples = [1, "", b"", [], (), {}, set(), frozenset(), range(1), deque(), iter(""), len, {}.keys()]
samples += [(x for x in ""), OrderedDict().items(), {}.values(), bytearray()]
for name in sorted(abc.__all__):
    print(name, "".join("x" if isinstance(each, getattr(abc, name)) else "." for each in samples))
print(abc.Mapping, abc.Mapping[str, int], abc.Callable[[int, str], None], abc.Callable[..., int])
attempt(abc.MutableSequence)


class Stored:
    def __init__(self, data):
        self.data = data

    def __len__(self):
        return len(self.data)

    def __getitem__(self, key):
        return self.data[key]

    def __setitem__(self, key, value):
        self.data[key] = value

    def __delitem__(self, key):
        del self.data[key]

    def __repr__(self):
        return f"<{self.data}>"


class Row(Stored, abc.MutableSequence):
    def insert(self, index, value):
        self.data.insert(index, value)


class Table(Stored, abc.MutableMapping):
    def __iter__(self):
        return iter(self.data)


class Bag(abc.MutableSet):
    def __init__(self, items=()):
        self.items = dict.fromkeys(items)

    def __contains__(self, item):
        return item in self.items

    def __iter__(self):
        return iter(self.items)

    def __len__(self):
        return len(self.items)

    def add(self, item):
        self.items[item] = None

    def discard(self, item):
        self.items.pop(item, None)


row = Row([1, 2])
row += [3, 2]
row.reverse()
row.remove(3)
print(row, row.index(2, 1), row.count(2), 1 in row, list(reversed(row)), row.pop())
table = Table({"a": 1})
table.update([("b", 2)], c=3)
print(table.items(), list(table.values()), table == {"a": 1, "b": 2, "c": 3}, table.get("z"))
print(table.popitem(), table.pop("z", 0), table.setdefault("d", 4), ("b", 2) in table.items())
a, b = Bag("abc"), Bag("bcd")
print([list(each) for each in (a & b, a | b, a - b, a ^ b)], a <= b, a > Bag("a"), a == set("abc"))
a ^= b
a |= "xy"
a -= "d"
print(list(a), a.pop(), a.isdisjoint("q"))
attempt(lambda: a.remove("q"))


@abc.Sequence.register
class Registered(Stored):
    def __iter__(self):
        return iter(self.data)


for value in row, table, Registered([7, 8]), Stored([1, 2]):
    match value:
        case [first, _]:
            print("sequence", first)
        case {"b": found}:
            print("mapping", found)
        case _:
            print("neither")
