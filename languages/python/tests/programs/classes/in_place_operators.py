class Log:
    pass


def define(name):
    setattr(Log, f"__i{name}__", lambda self, other: print(name, other) or self)


for name in "add sub mul matmul truediv floordiv mod pow lshift rshift and or xor".split():
    define(name)
x = original = Log()
x += 1
x -= 2
x *= 3
x @= 4
x /= 5
x //= 6
x %= 7
x **= 8
x <<= 9
x >>= 10
x &= 11
x |= 12
x ^= 13
print(x is original)
