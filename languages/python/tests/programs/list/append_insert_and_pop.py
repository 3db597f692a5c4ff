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


items = []
for position in (0, 0, 1, -1, 100, -100):
    items.insert(position, len(items))
print(items)
print(items.append([9]), items.pop(), items.pop(0), items.pop(-2), items)
attempt(lambda: [].pop())
attempt(lambda: items.pop(10))
attempt(lambda: items.pop("0"))
attempt(lambda: items.append(1, 2))
attempt(lambda: items.insert(1))
attempt(lambda: items.push(1))
misuse(lambda: items.insert(2**70, 1))
misuse(lambda: items.pop(index=0))


def checksum(count):
    total = 0
    stack = []
    for i in range(count):
        stack.append(i)
        if i % 3 == 2:
            stack.insert(i % 5, stack.pop() - stack.pop(0))
        total = (total * 31 + (stack[-1] + stack[0])) % 1000000007
    return total


print(checksum(900))
