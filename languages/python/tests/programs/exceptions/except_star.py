def handle(error):
    try:
        if error:
            raise error
    except* KeyError as group:
        print("keys", repr(group))
    except* (LookupError, ValueError) as group:
        print("others", group.exceptions)
    else:
        print("else")
    finally:
        print("finally")


for error in (
    None,
    KeyError("bare"),
    OSError("bare"),
    ExceptionGroup("flat", [ValueError(1), KeyError(2), IndexError(3)]),
    ExceptionGroup("deep", [ExceptionGroup("in", [KeyError(4), OSError(5)]), TypeError(6)]),
):
    try:
        handle(error)
    except Exception as rest:
        print("escaped", repr(rest))
