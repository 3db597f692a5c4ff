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


data = bytearray(b"abc")
data.append(100)
data.extend(b"ef")
data.extend([103])
data.insert(-100, 62)
data.insert(100, 60)
print(data)
print(data.pop(), data.pop(0), data.remove(99), data.reverse(), data)
copy = data.copy()
data.clear()
copy.resize(8)
print(data, copy)
attempt(lambda: data.pop())
attempt(lambda: data.append(256))
attempt(lambda: data.append("a"))
attempt(lambda: data.remove(1))
misuse(lambda: copy.pop(99))
misuse(lambda: copy.extend("ab"))
misuse(lambda: copy.extend([1, 300]))
misuse(lambda: copy.resize(-1))
print(copy)
