def note(value):
    print("evaluate", value)
    return value


class Log:
    def __repr__(self):
        return "log"

    def __getitem__(self, key):
        print("get", key)
        return 1

    def __setitem__(self, key, value):
        print("set", key, value)


log = Log()
note(log)[note("key")] = note("value")
log[note(1)] = log[note(2)] = note(3)
log[note("a")], log[note("b")] = note("x"), note("y")
note(log)[note("k")] += note(5)
i, items = 0, [0, 0]
i = items[i] = 1
print(items)
node = node[0] = [None]
print(node)
