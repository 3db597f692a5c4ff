def run(program):
    stack = []
    for step in program:
        match step, stack:
            case "skip", _:
                continue
            case "stop", _:
                break
            case int(n), _:
                stack.append(n)
            case ("+" | "*") as op, [*below, a, b]:
                match op:
                    case "+":
                        stack = [*below, a + b]
                    case _:
                        stack = [*below, a * b]
            case _:
                return f"bad step {step}"
        yield list(stack)
    else:
        yield "ended"


print(list(run([1, 2, "skip", "+", 4, "*"])))
print(list(run([1, "stop", 2])), list(run([1, "+"])))
