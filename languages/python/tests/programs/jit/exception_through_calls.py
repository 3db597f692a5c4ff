import sys


class Found(Exception):
    pass


def inner(i, log):
    try:
        if i > 1100 and i % 7 == 0:
            raise Found(i, log[0])
        return i
    finally:
        log[0] += 1


def middle(i, log):
    pair = [i, i + 1]
    return inner(pair[0], log) + pair[1]


def run():
    log, total, caught = [0], 0, []
    for i in range(1500):
        try:
            total += middle(i, log)
        except Found as found:
            caught.append(found.args)
    return total, log, len(caught), caught[-1], sys.exception()


print(run())
