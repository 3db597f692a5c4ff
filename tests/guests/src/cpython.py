"""Runs each file that is named, and ends the output of each with a NUL."""

import sys
import warnings
from pathlib import Path

warnings.simplefilter("ignore")
for path in sys.argv[1:]:
    exec(compile(Path(path).read_text(), path, "exec"), {"__name__": "__main__"})  # noqa: S102
    print(end="\0")
