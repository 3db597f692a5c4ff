"""Recursive calls: Fibonacci, Takeuchi and Ackermann."""


def fib(n: int) -> int:
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)


def tak(x: int, y: int, z: int) -> int:
    if y >= x:
        return z
    return tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y))


def ack(m: int, n: int) -> int:
    if m == 0:
        return n + 1
    if n == 0:
        return ack(m - 1, 1)
    return ack(m - 1, ack(m, n - 1))


def run() -> None:
    fibs = taks = acks = 0
    for _ in range(120):
        fibs += fib(27)
        taks += tak(21, 14, 7)
        acks += ack(3, 6)
    print(fibs)
    print(taks)
    print(acks)


run()
