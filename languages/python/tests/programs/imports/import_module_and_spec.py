import array
import importlib

abc = importlib.import_module(".abc", "collections")
print(isinstance(array.array("b"), abc.MutableSequence))
print(importlib.import_module("..", "collections.abc").__name__)
for name in "string", "string.templatelib", "bisect", "sys":
    module = importlib.import_module(name)
    spec = module.__spec__
    assert spec is not None
    print(spec.name, repr(spec.parent), spec.has_location)
    print(spec.origin == getattr(module, "__file__", "built-in"))
for name, package in (".a", None), ("...a", "string"), ("", None), ("absent", None):
    try:
        importlib.import_module(name, package)
    except (TypeError, ValueError, ImportError) as error:
        print(type(error).__name__, error)
