class Watched:
    def __getattribute__(self, name):
        print("get", name)
        return super().__getattribute__(name)

    def __getattr__(self, name):
        return "fallback"

    def __setattr__(self, name, value):
        print("set", name, value)
        object.__setattr__(self, name, value * 2)

    def __delattr__(self, name):
        print("del", name)
        super().__delattr__(name)

    def __len__(self):
        return 3


w = Watched()
w.x = 1
w.x += 1
print(w.x, len(w), w.__len__(), vars(w))
del w.x
print(w.x)
