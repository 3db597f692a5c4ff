import sys


info = sys.float_info
print(info.max, info.min, info.epsilon)
print(info.dig, info.mant_dig, info.radix)
print(info.max_exp, info.min_exp, info.max_10_exp, info.min_10_exp)
print(1 + info.epsilon, 1 + info.epsilon / 2, 1 - info.epsilon / 2)
print(info.max + 1, info.max * 2, info.min / 2, info.min * info.epsilon)
x = 1.0
halvings = 0
while x:
    x /= 2
    halvings += 1
print(halvings)
