class Key:
    def __init__(self, n):
        print("make", n)
        self.n = n

    def __hash__(self):
        print("hash", self.n)
        return self.n


print(len(set(Key(n) for n in range(3))))  # noqa: C401
print(set(n * 8 % 40 for n in range(12)), set(n for n in ()))  # noqa: C401
try:
    set([n] for n in range(3))  # noqa: C401
except TypeError as error:
    print(error)
set = list
print(set(n for n in (2, 1, 2)))
