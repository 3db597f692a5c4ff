import copy


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


shared = [1]
original = {"a": shared, "b": (shared, 2), "c": {3}, "d": (1, "x"), "e": bytearray(b"x")}
shallow, deep = copy.copy(original), copy.deepcopy(original)
print(shallow["a"] is shared, deep["a"] is shared, deep["a"] is deep["b"][0], deep)
print(deep["d"] is original["d"], copy.deepcopy(len) is len, copy.copy(int) is int)
loop = ([],)
loop[0].append(loop)
twin = copy.deepcopy(loop)
print(twin[0][0] is twin, twin is loop, copy.deepcopy(frozenset([1])), copy.deepcopy(slice(1, 2)))


class Node:
    def __init__(self):
        self.items = [1]
        self.me = self
        self.callback = self.size

    def size(self):
        return len(self.items)


class Slotted:
    __slots__ = ("__hidden", "shown", "unset")

    def __init__(self):
        self.__hidden = self.shown = [1]

    def same(self):
        return self.__hidden is self.shown


class Stateful(list):
    def __getstate__(self):
        return "state"

    def __setstate__(self, state):
        self.restored = state


class Custom:
    def __copy__(self):
        return "shallow"

    def __deepcopy__(self, memo):
        return "deep"

    def __replace__(self, **changes):
        return changes


node = Node()
twin = copy.deepcopy(node)
twin.items.append(2)
print(twin.me is twin, twin.callback(), node.size(), copy.copy(node).items is node.items)
twin = copy.deepcopy(Slotted())
print(twin.same(), hasattr(twin, "unset"))
twin = copy.deepcopy(Stateful([[1]]))
print(twin, twin.restored, type(twin).__name__, repr(copy.copy(ValueError("a", 1))))
print(copy.copy(Custom()), copy.deepcopy([Custom()]), copy.replace(Custom(), a=1))
attempt(lambda: copy.copy(x for x in ""))
attempt(lambda: copy.replace(1))
