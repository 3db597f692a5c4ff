def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for span in (range(10), range(3, 30, 4), range(10, -10, -3)):
    print(
        span[0],
        span[-1],
        span[2:5],
        span[::-1],
        span[::2],
        span[5:2],
        span[-99:99],
        span[5:1:-2],
    )
attempt(lambda: range(3)[3])
attempt(lambda: range(0)[-1])
attempt(lambda: range(3)["a"])
attempt(lambda: range(3)[::0])
try:
    span[0] = 1
except Exception as error:
    print(f"{type(error).__name__}: {error}")
