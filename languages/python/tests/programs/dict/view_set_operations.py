def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


left = {"a": 1, "b": 2, "c": 3}
right = {"b": 2, "c": 0, "d": 4}
for x, y in ((left.keys(), right.keys()), (left.items(), right.items())):
    print(sorted(x & y), sorted(x | y), sorted(x - y), sorted(x ^ y), type(x & y))
    print(x == y, x <= x, x < y, x.isdisjoint(y), x == set(x), set(x) >= x)
print(
    sorted(left.keys() - "ab"),
    sorted(["z", "a"] - left.keys()),
    left.keys() == list(left),
)
print({1: []}.items() == {1: []}.items(), left.keys() > {"a"})
misuse(lambda: left.values() & right.values())
misuse(lambda: left.keys() | 5)
misuse(lambda: left.keys() < ["a"])
misuse(lambda: {1: []}.items() | set())
