def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


from shapes.solid import cube
print(cube.volume(2), cube.face.__name__)
attempt(cube.beyond)
attempt(exec, "from . import shapes", globals())
inside = {"__name__": "shapes.solid.extra", "__package__": "shapes.solid"}
exec("from .cube import volume\nfrom .. import UNIT", inside)
print(inside["volume"](3), inside["UNIT"])
print(__import__("shapes.solid.cube").__name__)
print(__import__("shapes.solid.cube", fromlist=["volume"]).__name__)
print(__import__("square", inside, None, ["area"], 2).__name__)
