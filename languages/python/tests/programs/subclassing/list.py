class Stack(list):
    def __init__(self, *items, name="stack"):
        super().__init__(items)
        self.name = name

    def top(self):
        return self[-1]


stack = Stack(3, 1, 2, name="s")
stack += [0]
stack *= 2
stack.sort()
print(
    stack,
    stack.top(),
    stack.name,
    type(stack).__name__,
    stack == sorted(stack),
    bool(Stack()),
)
print(
    type(stack[:]),
    type(stack + stack),
    type(stack * 1),
    type(stack.copy()),
    [9] + Stack(8),
)
