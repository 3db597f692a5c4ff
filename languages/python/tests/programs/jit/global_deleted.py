limit = 3


def run():
    global limit
    total = missing = 0
    for i in range(1800):
        if i == 1200:
            del limit
        if i == 1500:
            limit = 5
        try:
            total += limit
        except NameError:
            missing += 1
    return total, missing


print(run())
