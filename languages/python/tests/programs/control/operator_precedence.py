print(-2**2, 2**-1, 2**3**2, (-2) ** 2)
print(1 + 2 * 3 - 4 // 3 % 2, 10 - 3 - 2, 64 / 4 / 2)
print(1 << 2 + 1, 1 | 2 ^ 3 & 4, 6 & 3 == 2)
print(~-5, -~5, --5, +-+5, not -1 + 1)
print(not 1 == 2, not 1 in [1], 1 or 0 and 0)
print((lambda: 1 if 0 else 2)(), 1 + 1 if 0 else 2 + 2)
print(-7 // 2, -(7 // 2), -7 % 3, 7 % -3)
print("a" "b" * 2, "%d" % 2 * 3)
total = 1 + \
    2
if total: print("one"); print("line")
pair = 1, 2 if total else 3, 4
print(pair)
total *= 1 + 2
print(total)
