def build():
    late, early, made = [], [], []
    for i in range(3):
        late.append(lambda: i)
        early.append(lambda i=i: i)
        made.append((lambda j: lambda: j)(i))
    i = "last"
    return late, early, made


for group in build():
    print([f() for f in group])


def forward():
    even = lambda n: n == 0 or odd(n - 1)
    odd = lambda n: n != 0 and even(n - 1)
    return even


print(forward()(10), forward()(7))
