class Stack[T]:
    kind = T

    def __init__(self, *items: T):
        self.items = list(items)

    def convert[U](self, function) -> U:
        return T, U, [function(item) for item in self.items]


class Numbers(Stack[int]):
    pass


class Pairs[K, V](Stack[tuple[K, V]]):
    pass


print(Stack.__type_params__, Stack.kind, Pairs.__type_params__, Numbers.__type_params__)
print(Stack[int], Stack[int].__origin__, Stack[int].__args__)
print(Stack[int](1, 2).convert(str))
print([c.__name__ for c in Numbers.__mro__], Numbers.__orig_bases__)
print(isinstance(Pairs[str, int](), Stack), Stack.convert.__qualname__)
