from itertools import combinations, combinations_with_replacement, permutations, product


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def words(tuples):
    return ["".join(each) for each in tuples]


for pool in "", "a", "abc", "abcd":
    for size in range(5):
        print(pool, size, words(permutations(pool, size)), words(combinations(pool, size)))
        print(words(combinations_with_replacement(pool, size)))
for times in range(5):
    print(words(product("ab", repeat=times)))
print(words(product("ab", "", "c")), words(product("ab", "c", "de", "f", "gh")))
print(words(permutations("abcde"))[::7], next(permutations(range(1000)))[-3:])
attempt(lambda: product("a", repeat=-1))
attempt(lambda: permutations("a", -1))
attempt(lambda: combinations("a", -1))
attempt(lambda: combinations("a", 1.0))
