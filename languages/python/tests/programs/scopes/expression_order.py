def note(value):
    print("evaluate", value)
    return value


def call(*args, **kwargs):
    print("call", args, kwargs)


def pick():
    print("callee")
    return call


pick()(note(1), key=note(2), *note([3]), **note({"z": 4}))
print({note("k"): note("v"), note("l"): note("w")})
print(note(2) ** note(1) ** note(3) + note(4) * note(5))
print(note("abcdef")[note(1):note(5):note(2)])
print(note(1) in note([1]))
print(f"{note(1)}{note(2):{note(3)}}")
