import sys

import cycle.first
print(cycle.second.seen, cycle.second.failure, cycle.second.later())
print(cycle.first.second.first is cycle.first)
for name in ("cycle", "cycle.first", "cycle.second"):
    del sys.modules[name]
old = cycle
import cycle.second
print(cycle is old, cycle.second.seen)
print(hasattr(cycle.second, "failure"), cycle.second.late)
old.first.late = "changed"
print(old.second.later(), cycle.second.later())
import __main__
print(__main__.old is old, vars(__main__) is globals())
