def lines(error):
    found, entry = [], error.__traceback__
    while entry:
        found.append(entry.tb_lineno)
        entry = entry.tb_next
    return found


def inner():
    raise KeyError


def outer():
    try:
        inner()
    finally:
        pass


print(lines(KeyError()))
try:
    outer()
except KeyError as error:
    saved = error
print(lines(saved))
try:
    raise saved
except KeyError:
    print(lines(saved))
try:
    raise saved.with_traceback(None)
except KeyError:
    print(lines(saved))
