def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


print(
    {1: 2, 3: 4} == {3: 4, 1: 2},
    {1: 2} == {1.0: 2.0},
    {1: 2} != {1: 3},
    {} == [],
    {} == set(),
)
print(
    {"a": [1, {"b": 2}]} == {"a": [1, {"b": 2}]},
    {1: None} == {2: None},
    bool({}),
    bool({0: 0}),
)
attempt(lambda: {} < {})
attempt(lambda: hash({}))
