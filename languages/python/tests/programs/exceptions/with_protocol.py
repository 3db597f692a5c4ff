class Manager:
    def __init__(self, name, swallow=False):
        self.name, self.swallow = name, swallow

    def __enter__(self):
        print("enter", self.name)
        return self.name

    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind, repr(error), traceback is not None)
        return self.swallow


with Manager("a") as a, Manager(a + "b") as (first, second):
    print(first, second)
with (
    Manager("outer"),
    Manager("middle", "truthy") as name,
    Manager("inner"),
):
    raise KeyError(name)


def jumps():
    for i in range(3):
        with Manager(i, True):
            if i == 0:
                continue
            break
    with Manager("return", True):
        return i


print(jumps())
