from bisect import bisect, bisect_left, bisect_right, insort, insort_left


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


numbers = [1, 2, 2, 2, 5]
print([(bisect_left(numbers, x), bisect_right(numbers, x)) for x in range(7)])
print(bisect(numbers, 2, 0, 2), bisect_left(numbers, 2, lo=3), bisect([], 1))
print(bisect_left(range(10**9), 10**12, key=lambda n: n * n))
insort(numbers, 2.0)
insort_left(numbers, 5.0)
words = ["a", "ccc"]
insort(words, "b", key=len)
insort_left(words, "ddd", key=len)
print(numbers, words)
attempt(lambda: bisect(numbers, 1, -1))
