import gc
import weakref


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("freed", self.name)


item = Noisy("global")
del item
gc.collect()
print("after the global")


def drop_locals():
    item = Noisy("deleted")
    watcher = weakref.ref(item)
    del item
    gc.collect()
    print(watcher())
    item = Noisy("replaced")
    item = None
    gc.collect()
    print(item)


drop_locals()
