import copy
from collections import Counter, defaultdict


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


c = Counter("abracadabra")
print(c, c["z"], c.total(), c.most_common(2), "".join(c.elements()), Counter(), type(c))
c.update("aaz", b=2)
c.subtract({"r": 5})
del c["missing"]
print(c, +c, -c, c.copy() == copy.deepcopy(c))
a, b = Counter(x=3, y=1, w=-2), Counter(x=1, y=2, z=4, v=-1)
print(a + b, a - b, a | b, a & b, a ^ b)
print(a == Counter(a, q=0), a <= a, a < a, Counter(x=1) < +a, +b >= Counter(z=4), a != b)
a += b
a -= Counter(x=1)
print(a, Counter(n % 50 for n in range(120)).most_common(3))
attempt(lambda: Counter.fromkeys("a"))

groups = defaultdict(list)
for word in "ab", "ac", "b":
    groups[word[0]].append(word)
print(groups, groups.get("z"), "z" in groups, groups.default_factory)
print(groups | {"c": 1}, {"c": 1} | groups, copy.deepcopy(groups), groups.copy()["new"])
print(defaultdict(int, {"a": 1}, b=2), defaultdict())
groups.default_factory = None
attempt(lambda: groups["z"])
attempt(lambda: defaultdict(1))
