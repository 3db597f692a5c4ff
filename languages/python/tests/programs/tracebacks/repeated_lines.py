def descend(n):
    if n == 0:
        raise RuntimeError
    descend(n - 1)


def ping(n):
    return pong(n - 1) if n else descend(20)


def pong(n):
    return ping(n)


print("starting")
ping(2)
