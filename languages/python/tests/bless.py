"""Stores what the Python that runs this prints for each test program. Run it with CPython 3.15.

    python3.15 languages/python/tests/bless.py [FILE_OR_GROUP...]

NAME.out gets the standard output. NAME.err gets the standard error and the exit status, unless they
are empty and 0. NAME.in, if there is one, is the standard input.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "programs"


def bless(program):
    given = program.with_suffix(".in")
    with tempfile.TemporaryDirectory() as scratch:
        run = subprocess.run(
            [sys.executable, "-B", program],
            input=given.read_bytes() if given.exists() else b"",
            capture_output=True,
            cwd=scratch,
            env={"PYTHONUTF8": "1"},
            timeout=60,
            check=False,
        )
    folder = os.fsencode(program.parent) + b"/"
    program.with_suffix(".out").write_bytes(run.stdout.replace(folder, b""))
    errors = program.with_suffix(".err")
    if run.returncode or run.stderr:
        errors.write_bytes(run.stderr.replace(folder, b"") + b"exit %d\n" % run.returncode)
    else:
        errors.unlink(missing_ok=True)


if sys.implementation.name != "cpython" or sys.version_info[:2] != (3, 15):
    sys.exit("the expected output must come from CPython 3.15")
for chosen in [Path(name).resolve() for name in sys.argv[1:]] or sorted(PROGRAMS.iterdir()):
    for each in sorted(chosen.glob("*.py")) if chosen.is_dir() else [chosen]:
        bless(each)
