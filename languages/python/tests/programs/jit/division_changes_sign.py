def divide(divisor):
    quotients = remainders = 0
    for n in range(1000, -300, -1):
        quotients += n // divisor
        remainders += n % divisor + n % 8 + n // 4
    return quotients, remainders


def extremes():
    for i in range(1300):
        n, d = (i, 3) if i < 1299 else (-(2**63), -1)
        result = n // d, n % d, -n, abs(n), n / d
    return result


for divisor in (7, -7, 1, 2.5):
    print(divide(divisor))
print(extremes())
