def shared():
    return [lambda: i for i in range(3)]


def fresh_each_time():
    made = []
    for n in (1, 2, 3):
        made += [lambda: (i, n) for i in range(n)]
    return made


def nested():
    return [[lambda: (i, j) for j in range(i + 1)] for i in range(2)]


def same_name(i):
    inner = [lambda: i for i in "ab"]
    return inner + [lambda: i]


for functions in (shared(), fresh_each_time(), sum(nested(), []), same_name("z")):
    print([f() for f in functions])
