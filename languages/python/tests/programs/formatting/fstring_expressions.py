def fold(total, value):
    return (total * 31 + int.from_bytes(repr(value).encode())) % 1000000007


name = "wörld"
table = {"key": [1, 2]}
print(f"hello {name}", f"{1 + 2}{3}", f"{table['key'][-1]}", f"{{}} {{{name}}}")
print(
    f"{'yes' if table else 'no'}", f"{(lambda n: n * 2)(4)}", f"{[n for n in range(3)]}"
)
print(f"{ {1: 2}[1] }", f"{1, 2}", f"{(*name,)}", f"{1 != 2}", f"{(size := 5)} {size}")
print(f"{f'{f"{name}"}'}", f"{'\n'.join('ab')}", rf"\n{name}", f"{{a}}{None}")


def checksum(count):
    total = 0
    for i in range(count):
        total = fold(total, (f"{i}:{i / 4}:{i % 2 == 0}:{name[i % 5]}"))
    return total


print(checksum(500))
