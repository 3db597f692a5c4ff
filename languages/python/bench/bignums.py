"""Big integers: digits of pi, primality tests, exact fractions, factoring and square roots."""


def gcd(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return a


def arctan_of_inverse(x: int, one: int) -> int:
    total = term = one // x
    divisor, sign = 1, 1
    while term:
        term //= x * x
        divisor += 2
        sign = -sign
        total += sign * (term // divisor)
    return total


def pi_times_power_of_ten(digits: int) -> int:
    one = 10 ** (digits + 10)
    return (16 * arctan_of_inverse(5, one) - 4 * arctan_of_inverse(239, one)) // 10**10


def is_probable_prime(n: int) -> bool:
    if any(n % small == 0 for small in (2, 3, 5, 7, 11, 13)):
        return False
    odd, twos = n - 1, 0
    while odd & 1 == 0:
        odd >>= 1
        twos += 1
    for base in (2, 3, 5, 7):
        x = pow(base, odd, n)
        if x == 1:
            continue
        for _ in range(twos):
            if x == n - 1:
                break
            x = x * x % n
        else:
            return False
    return True


def next_prime(n: int) -> int:
    while not is_probable_prime(n):
        n += 1
    return n


def harmonic(count: int) -> tuple[int, int]:
    top, bottom = 0, 1
    for n in range(1, count + 1):
        top, bottom = top * n + bottom, bottom * n
        common = gcd(top, bottom)
        top, bottom = top // common, bottom // common
    return top, bottom


def factor(n: int) -> int:
    """Pollard's rho."""
    slow = fast = 2
    while True:
        slow = (slow * slow + 1) % n
        fast = ((fast * fast + 1) ** 2 + 1) % n
        if (common := gcd(abs(slow - fast), n)) != 1:
            return common


def square_root(n: int) -> int:
    guess = 1 << (n.bit_length() + 1) // 2
    while (better := (guess + n // guess) >> 1) < guess:
        guess = better
    return guess


def fibonacci(n: int) -> int:
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


def digit_sum(n: int) -> int:
    total = 0
    while n:
        n, chunk = divmod(n, 10**1000)
        total += sum(int(digit) for digit in str(chunk))
    return total


def main() -> None:
    print(digit_sum(pi_times_power_of_ten(22000)))
    print(sum(next_prime(3**power) - 3**power for power in range(280, 310)))
    print(sum(harmonic(1800)) % 1000000007)
    print(sum(factor(next_prime(10**9 * k) * next_prime(10**15 * k)) for k in range(1, 7)))
    print(digit_sum(square_root(2 * 10**60000)), digit_sum(fibonacci(150000)))


main()
