def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Never:
    def __eq__(self, other):
        print("compared")
        return False


print(
    [] < [0],
    [1, 2] < [1, 3],
    [2] > [1, 9],
    [1] <= [1.0],
    [1, 2] == (1, 2),
    [[1]] < [[1, 0]],
)
print([None, 1] < [None, 2], [1, "a"] < [2, 0], [1] != [True])
never = Never()
print([never] == [never], never in [never])
print([never] == [Never()])
attempt(lambda: [1] < (1,))
attempt(lambda: [1] < ["a"])
attempt(lambda: hash([]))
