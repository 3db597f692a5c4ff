def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


import hooks
from hooks import made_here, real
print(made_here, real, hooks.made_up, dir(hooks))
attempt(lambda: hooks.other)
misuse(exec, "from hooks import other", {})
hooks.made_up = "stored"
print(hooks.made_up)
