class Tags(set):
    def __contains__(self, item):
        return super().__contains__(item.lower())


class Key(frozenset):
    def __new__(cls, *items):
        return super().__new__(cls, items)


tags = Tags(["a"])
print(
    tags,
    Tags(),
    "A" in tags,
    tags == {"a"},
    type(tags | tags),
    type(tags.copy()),
    type(tags.union()),
)
tags |= {"b"}
print(type(tags).__name__, sorted(tags), {"A"} <= tags)
key = Key(1)
print(
    key, Key(), {frozenset([1]): "found"}[key], key & {1}, {key}, isinstance(key, set)
)
