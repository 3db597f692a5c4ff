def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Key:
    def __init__(self, value):
        self.value = value

    def __hash__(self):
        return self.value % 3

    def __eq__(self, other):
        return self.value == other.value


class Unhashable:
    def __eq__(self, other):
        return True


attempt(lambda: {Key(1): "one", Key(4): "four"}[Key(4)])
attempt(lambda: {Unhashable(): 1})
