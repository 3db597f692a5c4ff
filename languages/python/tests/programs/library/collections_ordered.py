import copy
from collections import ChainMap, Counter, OrderedDict


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


d = OrderedDict.fromkeys("abcd", 0)
d.move_to_end("a")
print(d, d.popitem(), d.popitem(last=False), d.keys(), d.values(), d.items())
d.update([("e", 1)], f=2)
d.move_to_end("e", last=False)
d["g"] = 3
d.move_to_end("f", False)
d.move_to_end("c")
print(d, list(reversed(d)), list(d.values()), list(reversed(d.items())), dict(d), {**d})
print(d.copy(), copy.deepcopy(d) == d, d.pop("e"), d.pop("e", None), d.setdefault("h", 4))
print(d.popitem(False), d.popitem(), d | {"z": 1}, {"z": 1} | d, sorted(d.keys() & {"d", "q"}))
ab, ba = OrderedDict(a=1, b=2), OrderedDict(b=2, a=1)
print(ab == ba, ab != ba, ab == dict(ba), ab.keys() == ba.keys(), OrderedDict())
ab["self"] = ab
print(ab)
attempt(OrderedDict().popitem)
attempt(lambda: d.move_to_end("missing"))
attempt(lambda: d.move_to_end("missing", False))


class Recent(OrderedDict):
    def __setitem__(self, key, value):
        super().__setitem__(key, value)
        self.move_to_end(key)


class OrderedCounter(Counter, OrderedDict):
    pass


print(Recent([("a", 1), ("b", 2), ("a", 3)]), OrderedCounter("abb"))

scopes = ChainMap({"a": 1}, {"a": 2, "b": 3})
inner = scopes.new_child(c=4)
inner["b"] = 5
print(inner, list(inner), len(inner), inner["a"], inner.get("z"), dict(inner), inner.parents)
print(inner.pop("b"), inner["b"], scopes | {"z": 0}, {"z": 0} | scopes, bool(ChainMap()))
attempt(lambda: inner.pop("a"))
attempt(lambda: inner["z"])
