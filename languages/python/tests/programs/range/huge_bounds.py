def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


for edge in (2**31, 2**47, 2**63, 2**64):
    print(list(range(edge - 2, edge + 1)), list(range(1 - edge, -edge - 2, -1)))
    print(list(range(0, edge - 1, edge - 2)), list(reversed(range(-edge, edge, edge))))
span = range(10**30)
print(
    span[-1],
    span[10**20],
    span[:: 10**29],
    bool(span),
    span.index(10**25),
    next(reversed(span)),
)
misuse(lambda: len(span))
misuse(lambda: len(range(2**63)))
misuse(lambda: len(range(2**63 - 1)))
for edge in (2**47, 2**63):
    total = 0
    for n in range(edge - 300, edge + 300):
        total += n
    print(total)
