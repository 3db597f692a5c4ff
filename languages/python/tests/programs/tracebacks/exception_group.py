def fail(error):
    try:
        raise error
    except Exception as caught:
        return caught


def validate():
    inner = ExceptionGroup("fields", [fail(KeyError("name")), TypeError("never raised")])
    raise ExceptionGroup("form", [fail(ValueError(1)), inner, OSError("handled")])


try:
    validate()
except* OSError as group:
    print(group.exceptions)
