class Config:
    rate = 1
    calls = 0


class Local(Config):
    pass


def run(item):
    total = 0
    for i in range(1800):
        total += item.rate + Local.rate
        Config.calls += 1
        if i == 1200:
            Config.rate = 2
        elif i == 1400:
            setattr(Local, "rate", 0.25)
        elif i == 1600:
            item.rate = 2**64
    return total, item.calls


print(run(Local()))
