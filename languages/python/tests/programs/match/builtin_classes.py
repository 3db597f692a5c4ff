class Name(str):
    pass


def kind(value):
    match value:
        case bool(flag):
            return "bool", flag
        case int(0) | float(0):
            return "zero"
        case int(n) | float(n):
            return "number", n
        case Name(text):
            return "name", text
        case str() | bytes():
            return "text"
        case tuple([a, b]) | list((b, a)):
            return a, b
        case dict({"k": v}):
            return v
        case complex(imag=imag):
            return imag
        case set(s) | frozenset(s):
            return len(s)


for value in (False, 0, 0.0, 2**70, 1.5, Name("n"), "s", (1, 2), [1, 2], {"k": 9}, 3j, {1}, ()):
    print(kind(value))
