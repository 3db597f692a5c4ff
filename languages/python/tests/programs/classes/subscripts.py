def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Echo:
    def __getitem__(self, key):
        return key

    def __setitem__(self, key, value):
        print("set", key, value)

    def __delitem__(self, key):
        print("del", key)


e = Echo()
print(e[-1], e[1,], e[()], e[...], e[:], e[::], e[1:2], e["a":None:[]])
print(e[1:2, ::3, ...], e[*"ab"], e[*[], 1])
e[1:] = 5
e[0, 1] += (2,)
del e[::-1], e[1, 2]


class ReadOnly:
    __getitem__ = Echo.__getitem__


attempt(exec, "ReadOnly()[0] = 1", globals())
attempt(exec, "del ReadOnly()[0]", globals())
