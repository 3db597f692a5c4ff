def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


error = ValueError("bad")
print(hasattr(error, "__notes__"))
error.add_note("first")
try:
    try:
        raise error
    except ValueError as caught:
        caught.add_note("second\nline")
        raise
except ValueError as caught:
    print(caught, caught.__notes__, vars(caught))
misuse(error.add_note, 1)
del error.__notes__
error.add_note("again")
print(error.__notes__)
error.__notes__ = ()
misuse(error.add_note, "x")
