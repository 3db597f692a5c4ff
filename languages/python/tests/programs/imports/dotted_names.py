import sys

import shapes.solid.cube
print(shapes.__name__, shapes.solid.__name__, shapes.solid.cube.volume(3))
print("cube" in globals(), "solid" in globals())
import shapes.solid.cube as cube, shapes.square as square
print(cube is shapes.solid.cube, cube.face is square)
print(sorted(name for name in sys.modules if name.startswith("shapes")))
print(shapes.__doc__, cube.__doc__, shapes.__package__, square.__package__)
print(hasattr(shapes, "__path__"), hasattr(cube, "__path__"))
print(shapes.__file__.endswith("__init__.py"), cube.__file__.endswith("cube.py"))


def local():
    import shapes.square
    return list(locals())


print(local(), __name__, cube.volume.__module__, type(cube).__name__)
