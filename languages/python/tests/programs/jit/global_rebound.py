import sys

SCALE = 1


def rescale(value):
    global SCALE
    SCALE = value


def run():
    total = 0
    for i in range(2000):
        total += SCALE
        if i == 1200:
            rescale(10)
        elif i == 1500:
            globals()["SCALE"] = 100
        elif i == 1700:
            exec("SCALE = 0.5", globals())
        elif i == 1900:
            sys.modules[__name__].SCALE = -1
        total += SCALE
    return total


print(run(), run())
