def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Letters:
    def __len__(self):
        return 3

    def __getitem__(self, index):
        return "abc"[index]


class Custom:
    def __reversed__(self):
        return "anything"


print(
    list(enumerate("ab", -1)),
    list(enumerate(iterable="ab", start=2**63 - 1)),
    list(enumerate([])),
)
print(list(reversed(Letters())), list(enumerate(Letters())), reversed(Custom()))
attempt(lambda: enumerate(5))
attempt(lambda: enumerate("a", 1.0))
attempt(lambda: reversed({1}))
attempt(lambda: reversed(iter([])))
attempt(lambda: len(enumerate("")))
