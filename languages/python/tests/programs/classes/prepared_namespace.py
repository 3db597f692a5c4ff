class Recorder(dict):
    def __setitem__(self, key, value):
        if not key.startswith("__"):
            print("store", key, value)
        super().__setitem__(key, value)

    def __missing__(self, key):
        if not key.isupper():
            raise KeyError(key)
        self[key] = value = sum(name.isupper() for name in self)
        return value


class Auto(type):
    def __prepare__(name, bases):
        return Recorder()


class Level(metaclass=Auto):
    LOW
    HIGH
    total = len([LOW, HIGH, TOP])
    for step in range(2):
        total += step
    del step


print(Level.LOW, Level.TOP, Level.total, hasattr(Level, "step"), type(vars(Level)).__name__)
