def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


table = {"a": 1, None: 2, (1, 2): 3, 0: None}
print(
    table["a"],
    table[None],
    table[1, 2],
    table.get("z"),
    table.get("z", 9),
    table.get(0, 9),
    0 in table,
)
attempt(lambda: table["z"])
attempt(lambda: table[3, 4])
attempt(lambda: table[[1]])
attempt(lambda: table.get({}))
attempt(lambda: [] in table)
attempt(lambda: table.a)
misuse(lambda: table.get("a", default=1))
misuse(lambda: table[1:2])
try:
    table[5, 6]
except KeyError as error:
    print(error.args)


def checksum(count):
    total = 0
    squares = {n * n: n for n in range(25)}
    for i in range(count):
        total = (total * 31 + (squares.get(i, -1))) % 1000000007
        total = (total * 31 + (squares[i] if i in squares else 0)) % 1000000007
    return total


print(checksum(600))
