class Operand:
    pass


def define(name):
    setattr(Operand, f"__{name}__", lambda self, other: (name, other))


for name in "add sub mul matmul truediv floordiv mod pow lshift rshift and or xor divmod".split():
    define(name)
    define("r" + name)
x = Operand()
print(x + 1, x - 1, x * 1, x @ 1, x / 1, x // 1, x % 1)
print(x**1, x << 1, x >> 1, x & 1, x | 1, x ^ 1, divmod(x, 1))
print(2 + x, 2 - x, 2 * x, 2 @ x, 2 / x, 2 // x, 2 % x)
print(2**x, 2 << x, 2 >> x, 2 & x, 2 | x, 2 ^ x, divmod(2, x))
print("s" + x, [1] + x, (1,) * x, 1.5 - x, None | x, {} | x)
Operand.__pow__ = Operand.__rpow__ = lambda self, *rest: rest
print(pow(x, 2, 5), pow(3, x, 7))
