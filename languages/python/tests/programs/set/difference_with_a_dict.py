print({1, 2, "a"}.difference({2: 0, "b": 0}) == {1, "a"}, frozenset([1]).difference({1: 1}), {1}.difference({}))
