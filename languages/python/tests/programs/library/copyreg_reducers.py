import copy
import copyreg


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Handle:
    def __init__(self, name):
        self.name = name


copyreg.pickle(Handle, lambda handle: (Handle, (handle.name + "'",)))
print(copy.copy(Handle("a")).name, copy.deepcopy([Handle("b")])[0].name)
print(Handle in copyreg.dispatch_table, copyreg.__newobj__(tuple, "ab"))
attempt(lambda: copyreg.pickle(Handle, 1))
attempt(lambda: copyreg.constructor(1))
copyreg.add_extension("m", "f", 240)
attempt(lambda: copyreg.add_extension("m", "g", 240))
copyreg.remove_extension("m", "f", 240)
attempt(lambda: copyreg.remove_extension("m", "f", 240))
