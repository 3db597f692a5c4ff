def chain(error):
    return [error, *chain(error.__context__)] if error else []


a, b, c = KeyError("a"), KeyError("b"), KeyError("c")
try:
    try:
        raise a
    except KeyError:
        try:
            raise b
        finally:
            try:
                raise c
            except KeyError:
                print(chain(c))
                raise a
except KeyError as error:
    print(chain(error), chain(b))
try:
    raise KeyError("later")
except KeyError as error:
    print(chain(error))
