def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


value = "module"


def outer():
    value = "outer"

    def middle():
        global value

        def inner():
            return value
        value += " changed"
        return inner()
    return middle(), value


def define():
    global made, index, Kind, caught
    made = 1
    for index in range(3):
        pass

    class Kind:
        pass


def remove():
    global made
    del made


print(outer())
define()
print(made, index, Kind.__qualname__)
remove()
attempt(remove)
