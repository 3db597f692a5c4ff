"""Runs one of the microbenchmarks in cases.py.

    PYTHON harness.py                    lists the cases, and whether each has a size
    PYTHON harness.py CASE SIZE          prints how many loops take 40 ms
    PYTHON harness.py CASE SIZE LOOPS    prints the seconds taken, and a digest of the last results

The cases on files write in the folder that SWEEP_FOLDER names.
"""

import sys
from time import perf_counter

from cases import CASES

TARGET = 0.04

# So that a JIT has to do the work, the operands change places on every turn, which keeps them from
# being loop-invariant, and every result is stored in the heap.
LOOP = """
def loop(a, b, n, loops, results):
    k = 0
    for i in range(loops):
        {body}
        a, b = b, a
"""
NEXT_INDEX = "k = (k + 7919) % n"


def shuffled(n, seed):
    """The numbers below n, which is a power of ten, in an order without long runs."""
    step = (618033, 414213)[seed]
    return [(i * step + seed) % n for i in range(n)]


def prepare(name, size):
    """Returns a function that runs the case so many times, and returns the seconds and results."""
    sized, setup, operation = CASES[name]
    *statements, result = operation.split("\n")
    if sized and "k" in "".join(c if c.isalnum() else " " for c in operation).split():
        statements.insert(0, NEXT_INDEX)
    body = "\n        ".join([*statements, f"results[i & 1] = {result}"])
    scope = {"__name__": "__main__", "n": size, "shuffled": shuffled}
    exec(setup + LOOP.format(body=body), scope)  # noqa: S102
    a, b = scope["make"](0), scope["make"](1)

    def run(loops):
        results = [None, None]
        started = perf_counter()
        scope["loop"](a, b, size, loops, results)
        return perf_counter() - started, results

    return run


def digest(value, depth=2):
    """A short description that depends on nothing that Python leaves to the implementation."""
    if value is None or isinstance(value, bool):
        return str(value)
    if isinstance(value, int):
        return str(value % 1000000007)
    if isinstance(value, (float, complex)):
        return format(value, ".9g")
    if isinstance(value, (str, bytes, bytearray)):
        return f"{len(value)}:{value[:12]!a}{value[-12:]!a}"
    if isinstance(value, (list, tuple)) and depth:
        ends = ",".join(digest(item, depth - 1) for item in value[:2] + value[2:][-1:])
        return f"{len(value)}:[{ends}]"
    return f"{len(value)}:items" if hasattr(value, "__len__") else "object"


def calibrate(run):
    loops = 1
    # One short run may have been held up, or have paid for filling a cache.
    while (seconds := run(loops)[0]) < TARGET / 4 or (seconds := run(loops)[0]) < TARGET / 4:
        loops *= 4
    return max(1, round(loops * TARGET / seconds))


def main(name=None, size=0, loops=None):
    if name is None:
        for case, (sized, _, _) in CASES.items():
            print(case, "sized" if sized else "fixed")
    elif loops is None:
        print(calibrate(prepare(name, int(size))))
    else:
        seconds, results = prepare(name, int(size))(int(loops))
        print(seconds, *map(digest, results))


main(*sys.argv[1:])
