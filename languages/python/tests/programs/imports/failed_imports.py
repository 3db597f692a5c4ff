import sys

for name in ("no_such_module", "no_such_module.child", "faulty.absent", "shapes.square.child"):
    try:
        __import__(name)
    except ModuleNotFoundError as error:
        print(error, "|", error.name)
try:
    from faulty import absent
except ImportError as error:
    print(type(error).__name__, str(error).partition(" (")[0], error.name)
for _ in range(4):
    try:
        import faulty.raises
    except ValueError as error:
        print(error, "faulty.raises" in sys.modules, hasattr(sys.modules["faulty"], "raises"))
    else:
        print("imported after", faulty.runs)
