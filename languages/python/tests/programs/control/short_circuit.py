def note(value):
    print("evaluate", value)
    return value


print(note(0) or note("") or note([]))
print(note(1) and note(None) and note(2))
print(note(0) and note(1) or note(2) and note(3))
print(note("a") if note(0) else note("b") if note(1) else note("c"))
print(not note(0) and not note(1))
if not (note(0) or note(())) and (note(4) or note(5)):
    print("taken")
x = 5
x = 0 or x
x = x - 5 and x
print(x, (x or 2) + (x and 3))
