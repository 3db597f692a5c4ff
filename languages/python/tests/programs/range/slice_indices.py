def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


parts = [
    slice(None),
    slice(None, None, -1),
    slice(-3, 99),
    slice(99, -99, -2),
    slice(2**70, None),
]
for part in parts:
    print(part, [part.indices(length) for length in (0, 1, 5, 10**20)])
misuse(lambda: slice(1).indices(-1))
misuse(lambda: slice(0, 1, 0).indices(5))
misuse(lambda: slice("a").indices(5))
misuse(lambda: slice(1).indices(2.0))
