def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def cleared():
    error = "before"
    try:
        1 / 0
    except ZeroDivisionError as error:
        read = lambda: error
        print(read())
    attempt(read)
    return error


def on_break():
    while True:
        try:
            raise KeyError
        except KeyError as error:
            break
    return "error" in locals()


def deleted_inside():
    try:
        raise KeyError
    except KeyError as error:
        del error
    return "fine"


attempt(cleared)
attempt(on_break)
attempt(deleted_inside)
