import copy
from collections import UserDict, UserList, UserString


class Lower(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)

    def __missing__(self, key):
        return "none"


d = Lower({"A": 1}, B=2)
d.setdefault("C", 3)
print(d, d["z"], d.get("z"), d | {"D": 4}, d.copy(), copy.copy(d), d == {"a": 1, "b": 2}, d.keys())
print(d.pop("a"), d.popitem(), len(d), Lower.fromkeys("XY"))

items = UserList([3, 1, 2])
items += (5,)
items.sort(reverse=True)
print(items, type(items[1:]).__name__, [0] + items, items * 2, items < [9], items.index(2))
print(items.pop(), list(reversed(items)), 3 in items, items.copy() == items)

text = UserString("Hello, world")
print(repr(text.upper()), type(text[:5]).__name__, text + "!", ">" + text, text.split(", "))
print(text.replace(UserString("l"), "L", 2), text.find("o"), text.center(16, "*"), text.encode())
print(int(UserString(12)), UserString("%d") % 3, "wor" in text, hash(text) == hash(str(text)))
