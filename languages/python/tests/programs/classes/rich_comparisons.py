def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Less:
    def __init__(self, name):
        self.name = name

    def __lt__(self, other):
        return f"{self.name}.lt"

    def __le__(self, other):
        return NotImplemented


class More(Less):
    def __gt__(self, other):
        return f"{self.name}.gt"

    def __ge__(self, other):
        return f"{self.name}.ge"


a, b, c = Less("a"), Less("b"), More("c")
print(a < b, a > b, 1 > a, a < c, c < a, a <= c, 1 <= c)
print([a] < [b], (1, a) > (1, b), a == b, a != b, a == a)
attempt(lambda: a <= b)
attempt(lambda: a > 1)
attempt(lambda: None < None)
attempt(sorted, [object(), object()])
