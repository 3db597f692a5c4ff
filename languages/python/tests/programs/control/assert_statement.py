def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def note(value):
    print("evaluate", value)
    return value


def check(value, message):
    assert value, note(message)
    return "passed"


attempt(check, 1, "unused")
attempt(check, [], "empty")
try:
    assert None
except AssertionError as error:
    print(error.args)
try:
    assert 0, (1, 2)
except AssertionError as error:
    print(error.args, __debug__)
AssertionError = KeyError
attempt(check, 0, "the name does not matter")
