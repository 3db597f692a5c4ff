def step(x, by=1, *, times=1):
    return x + by * times


def run():
    global step
    x = 0
    for i in range(2000):
        x = step(x)
        if i == 1100:
            step.__defaults__ = (10,)
        elif i == 1300:
            step.__kwdefaults__["times"] = 3
        elif i == 1500:
            step = lambda x: x - 1
        elif i == 1700:
            step = (2).__add__
        elif i == 1900:
            step = float
    return x


print(run())
