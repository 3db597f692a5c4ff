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
with memoryview(data) as view:
    attempt(lambda: data.append(1))
    misuse(lambda: data.clear())
    misuse(lambda: data.pop())
    misuse(lambda: data.extend(b"x"))
    data[:2] = b"AB"
    print(view.tobytes())
data.append(100)
attempt(lambda: view[0])
misuse(lambda: len(view))
misuse(lambda: view.tobytes())
misuse(lambda: view.readonly)
misuse(lambda: view.release())
whole = memoryview(data)
part = whole[1:]
whole.release()
misuse(lambda: part.tobytes())
misuse(lambda: data.append(1))
part.release()
data.append(101)
print(data)
