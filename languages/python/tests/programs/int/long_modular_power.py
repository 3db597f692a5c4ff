modulus = 7**600 + 2
exponent = 3**110_000
print(pow(3, exponent, modulus) % 10**30, pow(-5, -exponent, -modulus) % 10**30)
